//! What is left to prepare, and what comes next.
//!
//! Each language and problem is a goal with a list of tasks, some of which it shares with others. A goal
//! that someone is waiting for goes first, and interrupts work that nobody is waiting for.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use wasmjudge_core::pack::Pin;
use wasmjudge_native::CancelToken;
use wasmjudge_site::{Preparation, PreparationStep};

/// A task that has failed is tried again after this long, if someone wants it.
const RETRY_PAUSE: Duration = Duration::from_secs(30);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Task {
    Build(&'static Pin),
    /// Compresses a pack, and puts it on the site.
    Publish(&'static Pin),
    /// Turns a pack's module into machine code.
    Translate(&'static Pin),
    /// Runs the programs of the problem with this id, and offers it for judging.
    Finish(String),
}

/// A language or a problem, by id.
#[derive(Clone, PartialEq)]
pub enum Subject {
    Language(String),
    Problem(String),
}

pub struct Goal {
    subject: Subject,
    name: String,
    /// Those that are left, in order. There is at least one.
    tasks: Vec<Task>,
    wanted_until: Option<Instant>,
}

impl Goal {
    /// There is no goal without a task.
    pub fn new(subject: Subject, name: &str, tasks: Vec<Task>) -> Option<Self> {
        (!tasks.is_empty()).then(|| Self { subject, name: name.into(), tasks, wanted_until: None })
    }

    fn is_wanted(&self) -> bool {
        self.wanted_until.is_some_and(|until| Instant::now() < until)
    }
}

struct Running {
    task: Task,
    cancel: CancelToken,
    step: PreparationStep,
}

#[derive(Default)]
pub struct Plan {
    goals: Vec<Goal>,
    running: Option<Running>,
    failures: HashMap<Task, Instant>,
}

impl Plan {
    /// Replaces the goals. Whoever waited for one still does, and what has failed gets another try.
    pub fn replace(&mut self, mut goals: Vec<Goal>) {
        for goal in &mut goals {
            goal.wanted_until = self.goal(&goal.subject).and_then(|old| old.wanted_until);
        }
        (self.goals, self.failures) = (goals, HashMap::new());
    }

    pub fn is_empty(&self) -> bool {
        self.goals.is_empty()
    }

    /// Notes that someone will be waiting for these, for this long.
    pub fn want(&mut self, subjects: &[Subject], time: Duration) {
        for goal in self.goals.iter_mut().filter(|goal| subjects.contains(&goal.subject)) {
            goal.wanted_until = goal.wanted_until.max(Some(Instant::now() + time));
        }
    }

    /// Starts the most urgent task, unless the one that is running is as urgent. That one is then cancelled.
    pub fn start_next(&mut self) -> Option<(Task, CancelToken)> {
        // A goal's last task is quick, and makes all the earlier ones worth something.
        let urgency = |goal: &&Goal| (!goal.is_wanted(), goal.tasks.len() > 1);
        let goal = self.goals.iter().filter(|goal| self.may_start(goal)).min_by_key(urgency)?;
        if let Some(running) = &self.running {
            let is_awaited = self.goals.iter().any(|goal| goal.is_wanted() && goal.tasks.contains(&running.task));
            if is_awaited || !goal.is_wanted() {
                return None;
            }
            running.cancel.cancel();
        }
        let (task, cancel) = (goal.tasks[0].clone(), CancelToken::default());
        let step =
            PreparationStep { subject: goal.name.clone(), action: task.action().into(), ..PreparationStep::default() };
        self.failures.remove(&task);
        self.running = Some(Running { task: task.clone(), cancel: cancel.clone(), step });
        Some((task, cancel))
    }

    pub fn note_progress(&mut self, task: &Task, action: String, done: u32, total: u32) {
        if let Some(Running { step, .. }) = self.running.as_mut().filter(|running| running.task == *task) {
            (step.action, step.done, step.total) = (action, done, total);
        }
    }

    /// Ends the running task, and gives the names of the goals that are thereby reached.
    pub fn succeed(&mut self) -> Vec<String> {
        let Some(Running { task, .. }) = self.running.take() else { return Vec::new() };
        self.goals.iter_mut().for_each(|goal| goal.tasks.retain(|other| *other != task));
        self.goals.extract_if(.., |goal| goal.tasks.is_empty()).map(|goal| goal.name).collect()
    }

    /// Ends the running task, and gives the names of the goals that needed it.
    pub fn fail(&mut self) -> Vec<String> {
        let Some(Running { task, .. }) = self.running.take() else { return Vec::new() };
        let names = self.goals.iter().filter(|goal| goal.tasks.contains(&task)).map(|goal| goal.name.clone()).collect();
        self.failures.insert(task, Instant::now());
        names
    }

    /// The ids of the languages that are on their way. One that has failed is not worth waiting for.
    pub fn coming_languages(&self) -> Vec<String> {
        language_ids(self.goals.iter().filter(|goal| self.failure(goal).is_none()))
    }

    /// For someone who is waiting for `subjects`.
    pub fn status(&self, subjects: &[Subject]) -> Preparation {
        let mut awaited = subjects.iter().filter_map(|subject| self.goal(subject));
        Preparation {
            site: None,
            languages: language_ids(self.goals.iter()),
            step: self.running.as_ref().map(|running| running.step.clone()),
            has_failed: awaited.any(|goal| self.failure(goal).is_some()),
        }
    }

    fn goal(&self, subject: &Subject) -> Option<&Goal> {
        self.goals.iter().find(|goal| goal.subject == *subject)
    }

    fn failure(&self, goal: &Goal) -> Option<&Instant> {
        self.failures.get(&goal.tasks[0])
    }

    fn may_start(&self, goal: &Goal) -> bool {
        self.failure(goal).is_none_or(|when| goal.is_wanted() && when.elapsed() >= RETRY_PAUSE)
    }
}

impl Task {
    fn action(&self) -> &'static str {
        match self {
            Self::Build(_) => "building",
            Self::Publish(_) => "compressing",
            Self::Translate(_) => "translating to machine code",
            Self::Finish(_) => "preparing its programs and cases",
        }
    }
}

fn language_ids<'a>(goals: impl Iterator<Item = &'a Goal>) -> Vec<String> {
    let id = |goal: &Goal| match &goal.subject {
        Subject::Language(id) => Some(id.clone()),
        Subject::Problem(_) => None,
    };
    goals.filter_map(id).collect()
}

//! Tries seeds on all cores. What it finds first does not depend on how many there are.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use bytes::Bytes;
use wasmjudge_core::problem::{Case, ExtraCase, Limits, NO_FILES};
use wasmjudge_core::{Digest, Fault, Host, Judged, Prepared, Problem, Program, Referees, Verdict, text};

use crate::host;
use crate::local::{LocalHost, Module};
use crate::program::Plan;
use crate::rules::Setting;

/// For a generator or a reference, which may be slow.
const TOOL_LIMITS: Limits = Limits { seconds: 30.0, memory: 1 << 30, output: 256 << 20 };
/// The look for a smaller failure ends after this many seeds, or after this long if a few were tried.
const SHRINK_SEEDS: u64 = 300;
const SHRINK_TIME: Duration = Duration::from_secs(3);
const FEWEST_SHRINK_SEEDS: u64 = 10;
/// If this many seeds give one input, the generator is taken to ignore them.
const SAME_INPUTS: u64 = 20;
const SEED: &str = "{seed}";

/// A generator or a reference.
pub struct Tool {
    role: &'static str,
    plan: Plan,
    program: Program<Module>,
    /// Gives it its limits and its way of reading and writing.
    problem: Problem,
}

impl Tool {
    pub async fn generator(host: &LocalHost, plan: Plan) -> Result<Self, Fault> {
        // A command's arguments are passed for each run, like a source's, since they may hold the seed.
        let bare = match &plan {
            Plan::Command(words) => &Plan::Command(words[..1].into()),
            sandboxed => sandboxed,
        };
        let problem = Problem { limits: TOOL_LIMITS, ..Problem::default() };
        Ok(Self { role: "generator", program: bare.build_tool(host, "generator").await?, plan, problem })
    }

    pub async fn reference(host: &LocalHost, plan: Plan, setting: &Setting) -> Result<Self, Fault> {
        let of = &setting.problem;
        let (input_file, output_file) = (of.input_file.clone(), of.output_file.clone());
        let problem = Problem {
            limits: TOOL_LIMITS,
            input_file,
            output_file,
            binary: of.binary,
            includes: of.includes.clone(),
            libraries: of.libraries.clone(),
            function: of.function.clone(),
            prompts: of.prompts,
            files: of.files.clone(),
            ..Problem::default()
        };
        let built = plan.build(host, &problem, setting).await;
        let program = built.map_err(|error| error.into_fault(format_args!("the reference {}", plan.name())))?.program;
        Ok(Self { role: "reference", plan, program, problem })
    }

    async fn run(&self, host: &LocalHost, seed: u64, args: Vec<String>, input: Bytes) -> Result<Bytes, Fault> {
        let prepared = Prepared::new(host, &self.problem, &NO_FILES, Referees::default());
        let case = Case { name: format!("{} {seed}", self.role), args, ..Case::default() };
        let Judged { report, output, .. } = prepared.case_with(&self.program, &case, input, None).await?;
        if report.verdict != Verdict::AC {
            let (name, stderr) = (self.plan.name(), report.stderr.unwrap_or_default().text);
            return Err(Fault::new(
                format!("the {} {name} failed: {}\n{stderr}", self.role, report.message).trim_end(),
            ));
        }
        Ok(output)
    }

    fn args_for(&self, seed: u64) -> Vec<String> {
        let own = if let Plan::Command(words) = &self.plan { &words[1..] } else { self.plan.args() };
        let last = own.iter().all(|arg| !arg.contains(SEED)).then(|| seed.to_string());
        own.iter().map(|arg| arg.replace(SEED, &seed.to_string())).chain(last).collect()
    }
}

pub struct Search<'a> {
    pub host: &'a LocalHost,
    pub problem: &'a Problem,
    pub prepared: Prepared<'a, LocalHost>,
    pub solution: &'a Program<Module>,
    pub generator: Tool,
    pub reference: Option<Tool>,
    pub jobs: usize,
}

pub struct Failure {
    pub seed: u64,
    pub input: Bytes,
    pub answer: Option<Bytes>,
    pub judged: Judged,
}

/// A run's randomness follows from its case's name, so a failure is judged and saved under the same one.
pub fn case_name(seed: u64) -> String {
    format!("stress-{seed}")
}

pub enum Outcome {
    Passed { distinct: usize },
    Failed { first: u64, smallest: Box<Failure> },
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Search<'_> {
    pub async fn run(&self, seeds: Range<u64>) -> Result<Outcome, Fault> {
        let bar = host::spinner("Trying seeds");
        let total = seeds.end - seeds.start;
        host::count(&bar, 0, total);
        let inputs = Mutex::new(HashSet::new());
        let earliest = Mutex::new(None::<(u64, Result<Failure, Fault>)>);
        self.each_seed(seeds.clone(), async |seed| {
            let tried = async {
                let input = self.generate(seed).await?;
                lock(&inputs).insert(Digest::of(&input));
                self.judge(seed, input).await
            };
            let result = tried.await.map_err(|fault| fault.context(format_args!("seed {seed}"))).transpose();
            bar.inc(1);
            let mut earliest = lock(&earliest);
            if let Some(result) = result.filter(|_| earliest.as_ref().is_none_or(|(known, _)| seed < *known)) {
                *earliest = Some((seed, result));
            }
            earliest.is_none() && (seed - seeds.start < SAME_INPUTS || lock(&inputs).len() > 1)
        })
        .await;
        let distinct = lock(&inputs).len();
        let earliest = lock(&earliest).take();
        match earliest {
            Some((first, failure)) => {
                bar.set_message(format!("Seed {first} fails; looking for a smaller input"));
                host::count(&bar, 0, 0);
                Ok(Outcome::Failed { first, smallest: Box::new(self.shrink(failure?).await) })
            }
            None if distinct == 1 && total >= SAME_INPUTS => Err(Fault::new(format!(
                "the generator {} prints the same input for every seed. Seed its random numbers from its argument or the clock",
                self.generator.plan.name()
            ))),
            None => Ok(Outcome::Passed { distinct }),
        }
    }

    /// Only the generator knows what a valid input is, so smaller ones are sought among further seeds.
    async fn shrink(&self, failure: Failure) -> Failure {
        let (first, began) = (failure.seed, Instant::now());
        let smallest = Mutex::new(failure);
        let beats = |best: &Failure, input: &Bytes, seed| (input.len(), seed) < (best.input.len(), best.seed);
        self.each_seed(first + 1..first + 1 + SHRINK_SEEDS, async |seed| {
            // A fault on a later seed must not cost the failure that is in hand.
            if let Ok(input) = self.generate(seed).await
                && beats(&lock(&smallest), &input, seed)
                && let Ok(Some(failure)) = self.judge(seed, input).await
                && let mut best = lock(&smallest)
                && beats(&best, &failure.input, seed)
            {
                *best = failure;
            }
            seed - first < FEWEST_SHRINK_SEEDS || began.elapsed() < SHRINK_TIME
        })
        .await;
        smallest.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// Hands out seeds in order until a visit returns false. Those already handed out are finished.
    async fn each_seed(&self, seeds: Range<u64>, visit: impl AsyncFn(u64) -> bool + Sync + Send) {
        let next = AtomicU64::new(seeds.start);
        let lane = async || {
            while let seed = next.fetch_add(1, Ordering::Relaxed)
                && seeds.contains(&seed)
            {
                if !visit(seed).await {
                    next.store(seeds.end, Ordering::Relaxed);
                }
            }
        };
        self.host.in_parallel(self.jobs, lane).await;
    }

    async fn generate(&self, seed: u64) -> Result<Bytes, Fault> {
        self.as_data(
            self.generator.run(self.host, seed, self.generator.args_for(seed), Bytes::new()).await?,
            "generator",
        )
    }

    /// An output as `test` would read it back from a file.
    fn as_data(&self, output: Bytes, role: &str) -> Result<Bytes, Fault> {
        let decoded = if self.problem.binary { Some(output) } else { text::decode(&output) };
        decoded.ok_or_else(|| Fault::new(format!("what the {role} printed is not valid text")))
    }

    async fn judge(&self, seed: u64, input: Bytes) -> Result<Option<Failure>, Fault> {
        let mut answer = None;
        if let Some(reference) = &self.reference {
            let output = reference.run(self.host, seed, reference.plan.args().into(), input.clone()).await?;
            answer = Some(self.as_data(output, "reference")?);
        }
        let case = self.problem.case_like_own(ExtraCase { name: case_name(seed), ..ExtraCase::default() });
        let judged = self.prepared.case_with(self.solution, &case, input.clone(), answer.clone()).await?;
        Ok((judged.report.verdict != Verdict::AC).then_some(Failure { seed, input, answer, judged }))
    }
}

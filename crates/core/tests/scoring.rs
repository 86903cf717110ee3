//! Scoring and early exit, on a host whose runs are scripted and end in any order.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::task::Poll;

use bytes::Bytes;
use futures::executor::block_on;
use futures::future::{join_all, poll_fn};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;
use wasmjudge_core::pack::Pin;
use wasmjudge_core::problem::{Case, Checker, Protocol, Visibility};
use wasmjudge_core::report::Provenance;
use wasmjudge_core::scoring::{Acceptance, Aggregate, Group, Member, Worth};
use wasmjudge_core::wasi::{Ending, Outcome, PipeEnd};
use wasmjudge_core::{
    BuildError, Cancelled, Code, Conversation, Digest, Fault, Guest, Host, Options, Prepared, Problem, Program,
    Referees, Report, Shared, Verdict,
};

const CASES: usize = 8;
const WORTH: f64 = 12.0;
/// In place of a percentage: the solution runs out of time.
const TIMEOUT: u32 = 999;
/// A run with this delay is too long for a group.
const LONG_DELAY: u32 = 38;

/// A case's arguments script it: the solution's delay, and the percentage that the checker gives.
#[derive(Clone, Default)]
struct Scripted {
    runs: Arc<AtomicUsize>,
    /// How many of those were in groups, if it has any.
    short_runs: Option<Arc<AtomicUsize>>,
    is_for_short_runs: bool,
}

#[derive(Clone, Copy)]
enum Role {
    Solution,
    Checker,
}

impl Host for Scripted {
    type Module = Role;

    fn provenance(&self, _: Option<&Role>) -> Provenance {
        Provenance::Native
    }

    fn for_short_runs(&self) -> Option<Self> {
        self.short_runs.is_some().then(|| Self { is_for_short_runs: true, ..self.clone() })
    }

    async fn load(&self, _: &Code) -> Result<Role, BuildError> {
        unreachable!("the programs are ready")
    }

    async fn pack_file(&self, _: &Pin, _: &str) -> Result<Bytes, Fault> {
        unreachable!("the programs are ready")
    }

    async fn run(&self, guest: Guest<Role>, _: Option<PipeEnd>) -> Result<Outcome, Fault> {
        let mut number: u32 = guest.request.args.last().unwrap().parse().unwrap();
        let ending =
            if guest.request.args.contains(&TIMEOUT.to_string()) { Ending::OutOfTime } else { Ending::Exit(0) };
        if let Role::Checker = guest.module {
            return Ok(Outcome {
                stderr: format!("partially correct ({number})").into(),
                ..Ending::Exit(number as i32).into()
            });
        }
        if let Some(short_runs) = self.short_runs.as_ref().filter(|_| self.is_for_short_runs) {
            if ending == Ending::OutOfTime || number >= LONG_DELAY {
                return Err(Cancelled.into());
            }
            short_runs.fetch_add(1, Ordering::Relaxed);
        }
        self.runs.fetch_add(1, Ordering::Relaxed);
        let wait = poll_fn(|context| {
            context.waker().wake_by_ref();
            number.checked_sub(1).map_or(Poll::Ready(()), |left| {
                number = left;
                Poll::Pending
            })
        });
        wait.await;
        Ok(ending.into())
    }

    async fn converse(&self, _: Guest<Role>, _: Guest<Role>) -> Result<Conversation, Fault> {
        unreachable!("no problem is interactive")
    }

    async fn in_parallel(&self, most: usize, lane: impl AsyncFn() + Shared) {
        join_all((0..most).map(|_| lane())).await;
    }

    async fn cache_get(&self, _: Digest) -> Option<Bytes> {
        None
    }

    async fn cache_put(&self, _: Digest, _: &[u8]) {}
}

/// The report, and how many times the solution ran.
fn judge(problem: &Problem, jobs: usize, fast_fail: bool) -> (Report, usize) {
    judge_with(problem, Options { jobs: Some(jobs), fast_fail, ..Options::default() })
}

fn judge_with(problem: &Problem, options: Options) -> (Report, usize) {
    judge_on(&Scripted::default(), problem, options)
}

fn host_with_groups() -> Scripted {
    Scripted { short_runs: Some(Arc::default()), ..Scripted::default() }
}

#[expect(clippy::disallowed_methods, reason = "the scripted host starts no executor")]
fn judge_on(host: &Scripted, problem: &Problem, options: Options) -> (Report, usize) {
    let files = BTreeMap::new();
    let referees = Referees { checkers: vec![Program::bare(Role::Checker, Vec::new())], ..Referees::default() };
    let prepared = Prepared::new(host, problem, &files, referees);
    let report = block_on(prepared.judge(&Program::bare(Role::Solution, Vec::new()), options)).unwrap();
    (report, host.runs.load(Ordering::Relaxed))
}

fn problem(root: Group, script: &[(u32, u32)]) -> Problem {
    let case = |(index, (delay, percent)): (usize, &(u32, u32))| Case {
        name: index.to_string(),
        args: vec![percent.to_string(), delay.to_string()],
        checker_args: vec![percent.to_string()],
        worth: Some(Worth::up_to(WORTH)),
        ..Case::default()
    };
    Problem {
        cases: script.iter().enumerate().map(case).collect(),
        checkers: vec![Checker { protocol: Protocol::Testlib, ..Checker::default() }],
        scoring: Some(root),
        ..Problem::default()
    }
}

fn scripts() -> impl Strategy<Value = Vec<(u32, u32)>> {
    vec((0..6u32, select(&[0, 25, 50, 100, 100, 100, 100][..])), CASES)
}

/// Any tree, with cases shared between groups and in any order.
fn trees() -> impl Strategy<Value = Group> {
    let group = |members: BoxedStrategy<Member>| {
        let aggregates =
            vec![Aggregate::Sum, Aggregate::Average, Aggregate::Min, Aggregate::Max, Aggregate::AllOrNothing];
        let acceptances = select(&[Acceptance::All, Acceptance::All, Acceptance::Any, Acceptance::Always][..]);
        (vec(members, 1..4), select(aggregates), acceptances, any::<[bool; 3]>(), subsequence(vec![0, 1, 2], 0..2))
            .prop_map(|(members, aggregate, acceptance, [stop_at_failure, void_if_rejected, uncounted], requires)| {
                Group {
                    members,
                    aggregate,
                    acceptance,
                    stop_at_failure,
                    void_if_rejected,
                    uncounted,
                    points: Some(WORTH),
                    requires: requires.iter().map(ToString::to_string).collect(),
                    ..Group::default()
                }
            })
    };
    let cases = (0..CASES).prop_map(|index| Member::case(index.to_string()));
    let members = cases.prop_recursive(2, 16, 3, move |inner| group(inner).prop_map(Member::Group));
    group(members.boxed()).prop_map(|mut root| {
        name_in_order(&mut root, &mut 0);
        root
    })
}

/// Numbers groups as they end, and leaves each requiring only those that ended before it began.
fn name_in_order(group: &mut Group, ended: &mut usize) {
    group.requires.retain(|name| name.parse::<usize>().unwrap() < *ended);
    for member in &mut group.members {
        if let Member::Group(inner) = member {
            name_in_order(inner, ended);
        }
    }
    group.name = ended.to_string();
    *ended += 1;
}

/// Some of the cases that earn nothing run out of time.
fn scripts_with_timeouts() -> impl Strategy<Value = Vec<(u32, u32)>> {
    vec((0..6u32, select(&[0, TIMEOUT, 50, 100, 100, 100][..])), CASES)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_report_is_the_same_however_many_cases_run_at_once(root in trees(), script in scripts_with_timeouts(), jobs in 2..6usize, fast_fail: bool, is_scored: bool) {
        let problem = Problem { scoring: is_scored.then(|| root.clone()), ..problem(root, &script) };
        let (report, _) = judge(&problem, 1, fast_fail);
        prop_assert_eq!(&report, &judge(&problem, jobs, fast_fail).0);
        prop_assert_eq!(report.cases.len() + report.skipped.len(), CASES);
        prop_assert_ne!(report.verdict, Verdict::SE);
    }

    #[test]
    fn the_report_is_the_same_when_short_runs_go_in_groups(
        script in vec((0..LONG_DELAY + 1, prop_oneof![30 => Just(100), 1 => Just(0), 1 => Just(TIMEOUT)]), 16..60),
        jobs in 1..4usize,
        fast_fail: bool,
        is_scored: bool,
    ) {
        let root = one_group(Aggregate::Min, script.len());
        let problem = Problem { scoring: is_scored.then(|| root.clone()), ..problem(root, &script) };
        let options = Options { jobs: Some(jobs), fast_fail, ..Options::default() };
        prop_assert_eq!(judge_on(&host_with_groups(), &problem, options).0, judge(&problem, 1, fast_fail).0);
    }

    #[test]
    fn early_exit_never_skips_a_case_that_the_score_needs(root in trees(), script in scripts()) {
        prop_assert!(judge(&problem(root, &script), 3, false).0.score.is_some());
    }

    #[test]
    fn skipping_after_a_timeout_changes_neither_verdict_nor_score(root in trees(), script in scripts_with_timeouts(), is_scored: bool) {
        let problem = Problem { scoring: is_scored.then(|| root.clone()), ..problem(root, &script) };
        let (short, _) = judge(&problem, 3, false);
        let (whole, _) = judge_with(&problem, Options { jobs: Some(3), all_cases: true, ..Options::default() });
        prop_assert_eq!((short.verdict, short.score, short.groups), (whole.verdict, whole.score, whole.groups));
    }

    #[test]
    fn subtasks_score_as_if_every_case_had_run(
        subtasks in vec((subsequence(Vec::from_iter(0..CASES), 1..4), 0..3usize, any::<bool>()), 1..5),
        script in scripts(),
    ) {
        let (mut members, mut expected, mut previous_passed) = (Vec::new(), 0.0, true);
        for (number, (cases, kind, is_dependent)) in subtasks.iter().enumerate() {
            let earned: Vec<_> = cases.iter().map(|index| f64::from(script[*index].1) / 100.0 * WORTH).collect();
            let least = earned.iter().copied().fold(WORTH, f64::min);
            let (aggregate, score) = match kind {
                0 => (Aggregate::Sum, earned.iter().sum()),
                1 => (Aggregate::Min, least),
                _ => (Aggregate::AllOrNothing, if least == WORTH { WORTH } else { 0.0 }),
            };
            let is_judged = previous_passed || !is_dependent;
            expected += if is_judged { score } else { 0.0 };
            previous_passed = is_judged && least == WORTH;
            members.push(Member::Group(Group {
                name: number.to_string(),
                members: cases.iter().map(|index| Member::case(index.to_string())).collect(),
                points: Some(WORTH),
                stop_at_failure: aggregate != Aggregate::Sum,
                aggregate,
                requires: number.checked_sub(1).filter(|_| *is_dependent).iter().map(usize::to_string).collect(),
                ..Group::default()
            }));
        }
        let (report, _) = judge(&problem(Group { members, ..Group::default() }, &script), 3, false);
        prop_assert_eq!(report.score, Some(expected));
        prop_assert_eq!(report.groups.iter().map(|group| group.score).sum::<f64>(), expected);
    }

    #[test]
    fn a_site_shows_no_score_and_the_same_verdicts(root in trees(), script in scripts(), secret in 0..CASES) {
        let mut whole = problem(root, &script);
        whole.cases[secret].visibility = Visibility::Secret;
        let (shown, truth) = (judge(&whole.published(), 2, false).0, judge(&whole, 2, false).0);
        prop_assert_eq!((shown.score, shown.unchecked, shown.groups.len()), (None, 1, 0));
        for case in truth.cases.iter().filter(|case| !case.secret) {
            prop_assert!(shown.cases.iter().any(|own| (&own.name, own.verdict, own.score) == (&case.name, case.verdict, None)));
        }
    }
}

fn one_group(aggregate: Aggregate, cases: usize) -> Group {
    let members = (0..cases).map(|index| Member::case(index.to_string())).collect();
    Group { members, stop_at_failure: aggregate == Aggregate::Min, aggregate, ..Group::default() }
}

#[test]
fn a_minimum_goes_on_after_part_of_the_points_and_stops_at_none() {
    let (report, runs) =
        judge(&problem(one_group(Aggregate::Min, 4), &[(0, 50), (1, 0), (2, 100), (3, 100)]), 1, false);
    assert_eq!((report.score, report.skipped, runs), (Some(0.0), vec!["2".into(), "3".into()], 2));
}

#[test]
fn after_a_timeout_only_cases_that_can_earn_points_run() {
    let script = [(0, 0), (1, TIMEOUT), (2, TIMEOUT), (3, 100)];
    let (report, runs) = judge(&Problem { scoring: None, ..problem(Group::default(), &script) }, 1, false);
    assert_eq!((report.verdict, report.skipped, runs), (Verdict::WA, vec!["2".into(), "3".into()], 2));
    let (report, runs) = judge(&problem(one_group(Aggregate::Sum, 3), &script), 1, false);
    assert_eq!((report.score, report.skipped, runs), (Some(0.0), vec!["3".into()], 3));
}

#[test]
fn a_timeout_that_ends_before_an_earlier_case_starts_no_later_one() {
    let script = [(5, 100), (0, TIMEOUT), (1, TIMEOUT), (2, TIMEOUT)];
    assert_eq!(judge(&Problem { scoring: None, ..problem(Group::default(), &script) }, 2, false).1, 2);
}

#[test]
fn groups_end_at_the_first_long_run_and_start_no_long_one_in_vain() {
    let script: Vec<_> = (0..30).map(|case| (case, if case < 20 { 100 } else { TIMEOUT })).collect();
    let problem = Problem { scoring: None, ..problem(Group::default(), &script) };
    let host = host_with_groups();
    let (report, runs) = judge_on(&host, &problem, Options { jobs: Some(1), ..Options::default() });
    let short_runs = host.short_runs.unwrap().load(Ordering::Relaxed);
    assert_eq!((report.verdict, short_runs, runs), (Verdict::TLE, 20, 21));
}

#[test]
fn cases_that_would_run_alike_run_once() {
    let (report, runs) = judge(&problem(one_group(Aggregate::Sum, 3), &[(0, 50), (1, 100), (0, 50)]), 3, false);
    assert_eq!((report.score, report.cases[2].name.as_str(), runs), (Some(2.0 * WORTH), "2", 2));
}

#[test]
fn stopping_at_the_first_failure_gives_no_score_rather_than_a_low_one() {
    assert_eq!(judge(&problem(one_group(Aggregate::Sum, 2), &[(0, 0), (0, 100)]), 1, true).0.score, None);
}

#[test]
fn more_than_all_the_points_is_a_fault() {
    let (report, _) = judge(&problem(one_group(Aggregate::Sum, 1), &[(0, 150)]), 1, false);
    assert_eq!((report.verdict, report.score), (Verdict::SE, None));
    assert_eq!(report.error.unwrap(), "case 0: the checker gave 150 % of the points");
}

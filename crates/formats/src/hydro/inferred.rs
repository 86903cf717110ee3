//! The cases of a problem that lists none. As on Hydro, a file that fits no rule or has no answer is no case.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::error::Result;
use crate::own::cases::natural_order;
use crate::store::{Store, join};

/// A pattern for inputs, and the names that their answers may have. The first that finds an answer applies.
const RULES: [(&str, &[&str]); 4] = [
    (
        r"(?<stem>[\w.-]*?(?:(?<subtask>\d*)[-_])?(?<place>\d+))\.(?:in|IN|txt|TXT|in\.txt|IN\.TXT)",
        &[
            "${stem}.out",
            "${stem}.OUT",
            "${stem}.out.txt",
            "${stem}.OUT.TXT",
            "${stem}.ans",
            "${stem}.ANS",
            "${stem}.ans.txt",
            "${stem}.ANS.TXT",
            "${stem}.txt",
        ],
    ),
    (
        r"(?<stem>\D*)\.(?:in|IN)(?<end>\d+)",
        &["${stem}.ou${end}", "${stem}.OU${end}", "${stem}.out${end}", "${stem}.OUT${end}"],
    ),
    (r"(?<stem>\D*(?<subtask>\d+)[-_](?<place>\d+))\.(?:in|IN)", &USUAL_ANSWERS),
    (r"(?<stem>(?<place>\d+)[-_].*)\.(?:in|IN)", &USUAL_ANSWERS),
];
const USUAL_ANSWERS: [&str; 4] = ["${stem}.out", "${stem}.ans", "${stem}.OUT", "${stem}.ANS"];

static PATTERNS: LazyLock<[Regex; RULES.len()]> =
    LazyLock::new(|| RULES.map(|(pattern, _)| Regex::new(&format!(r"\A{pattern}\z")).expect("the pattern is valid")));

/// A case, by the names of its files in the folder.
pub(super) struct Found {
    pub input: String,
    pub answer: Option<String>,
    /// The one that its name gives, as `a2-3.in` gives 2.
    pub subtask: Option<u64>,
    place: Option<u64>,
}

/// In order. An interactive problem may do without answers, if it has none at all.
pub(super) fn cases(store: &Store, folder: &str, is_interactive: bool) -> Result<Vec<Found>> {
    let mut names = Vec::new();
    for inner in ["", "input", "output"] {
        let files = store.list(&join(folder, inner))?.into_iter().filter(|entry| !entry.is_folder);
        names.extend(files.map(|entry| join(inner, &entry.name)));
    }
    names.sort();
    let mut cases: Vec<_> = names.iter().filter_map(|name| case_of(name, &names)).collect();
    if !is_interactive || cases.iter().any(|case| case.answer.is_some()) {
        cases.retain(|case| case.answer.is_some());
    }
    cases.sort_by(|one, other| one.place.cmp(&other.place).then_with(|| natural_order(&one.input, &other.input)));
    Ok(cases)
}

/// `all` is sorted.
fn case_of(input: &str, all: &[String]) -> Option<Found> {
    let by_rule = |(pattern, (_, answers)): (&Regex, (&str, &[&str]))| {
        let groups = pattern.captures(input)?;
        let number = |name| groups.name(name)?.as_str().parse().ok();
        let spellings = answers.iter().flat_map(|template| {
            let name = pattern.replace(input, *template).into_owned();
            let renamed = name.replace("input", "output").replace("INPUT", "OUTPUT");
            // Only the word `output` tells an answer that ends in a plain `.txt` from an input.
            let is_marked = *template != "${stem}.txt";
            [is_marked.then(|| name.clone()), (renamed != name).then_some(renamed)]
        });
        let answer = spellings.flatten().find(|name| all.binary_search(name).is_ok());
        Some(Found { input: input.into(), answer, subtask: number("subtask"), place: number("place") })
    };
    PATTERNS.iter().zip(RULES).filter_map(by_rule).min_by_key(|case| case.answer.is_none())
}

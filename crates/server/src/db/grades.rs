//! What each student's submissions to a problem add up to. It is kept up to date, so that no page adds them up.

use anyhow::Result;
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, AssertSqlSafe, FromRow, Row};

use super::improvements::{Improvements, Try};
use super::packed::{self, Briefs};
use super::records::{Brief, from_json};
use super::{BATCH, Database, placeholders};

/// A student's id, which is empty without a code, and the id that their work was sent under.
type Key<'a> = (&'a str, &'a str);

/// One student's work on one problem.
#[derive(Default)]
pub struct Tally {
    /// Empty for work that came without a code.
    pub student: String,
    /// The id that the work was sent under.
    pub problem: String,
    pub tries: i64,
    /// How many of the tries gave SE.
    pub unjudged: i64,
    pub is_solved: bool,
    /// How many of the tries have a claim that was wrong.
    pub disputed: i64,
    /// The one of the highest rank; among equals, the latest.
    pub best: Option<Brief>,
    pub improvements: Improvements,
}

impl Tally {
    /// Adds the same student's work under another id of the same problem.
    pub fn absorb(&mut self, other: Self) {
        self.tries += other.tries;
        self.unjudged += other.unjudged;
        self.disputed += other.disputed;
        self.is_solved |= other.is_solved;
        self.improvements.add(other.improvements.tries().iter().copied());
        let rank = |best: &Option<Brief>| best.as_ref().map(|best| best.grade.rank());
        if rank(&other.best) > rank(&self.best) {
            self.best = other.best;
        }
    }
}

impl FromRow<'_, AnyRow> for Tally {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        Ok(Self {
            student: row.try_get("student")?,
            problem: row.try_get("problem")?,
            tries: row.try_get("tries")?,
            unjudged: row.try_get("unjudged")?,
            is_solved: row.try_get::<i64, _>("solved")? > 0,
            disputed: row.try_get("disputed")?,
            best: row.try_get::<Option<String>, _>("best")?.as_deref().map(from_json).transpose()?,
            improvements: from_json(&row.try_get::<String, _>("improvements")?)?,
        })
    }
}

impl Database {
    pub async fn tallies(&self) -> Result<Vec<Tally>> {
        let fields =
            [packed::STUDENT, "problem", "tries", "unjudged", "solved", "disputed", "coalesce(improvements, '[]')"];
        let text = self.packed(&fields, "best", "grades").await?;
        let (mut rest, mut briefs, mut tallies) = (text.as_str(), Briefs::default(), Vec::new());
        while !rest.is_empty() {
            let ([student, problem, tries, unjudged, solved, disputed, improvements], best) =
                packed::next_row(&mut rest)?;
            tallies.push(Tally {
                student: packed::student(student).into(),
                problem: problem.into(),
                tries: tries.parse()?,
                unjudged: unjudged.parse()?,
                is_solved: solved.parse::<i64>()? > 0,
                disputed: disputed.parse()?,
                best: briefs.parse(best)?,
                improvements: from_json(improvements)?,
            });
        }
        Ok(tallies)
    }

    pub async fn tallies_of(&self, student: &str) -> Result<Vec<Tally>> {
        Ok(sqlx::query_as("SELECT * FROM grades WHERE student = $1").bind(student).fetch_all(&self.reader).await?)
    }

    /// Finishes the fourth migration. A server that is stopped goes on where it was.
    pub async fn fill_in_improvements(&self) -> Result<()> {
        let missing = sqlx::query_as("SELECT student, problem FROM grades WHERE improvements IS NULL");
        let missing: Vec<(String, String)> = missing.fetch_all(&self.reader).await?;
        for batch in missing.chunks(BATCH) {
            let mut transaction = self.writer.begin().await?;
            for (student, problem) in batch {
                let improvements = improvements_of_all(&mut transaction, (student, problem)).await?;
                let update = sqlx::query("UPDATE grades SET improvements = $3 WHERE student = $1 AND problem = $2");
                let update = update.bind(student).bind(problem).bind(serde_json::to_string(&improvements)?);
                update.execute(&mut *transaction).await?;
            }
            transaction.commit().await?;
        }
        Ok(())
    }
}

/// This locks the row, so that two submissions at once cannot both be the last that is allowed.
pub(super) async fn count_try(transaction: &mut AnyConnection, (student, problem): Key<'_>) -> Result<()> {
    let upsert = sqlx::query(
        "INSERT INTO grades (student, problem, tries, improvements) VALUES ($1, $2, 1, '[]')
         ON CONFLICT (student, problem) DO UPDATE SET tries = grades.tries + 1",
    );
    Ok(upsert.bind(student).bind(problem).execute(transaction).await.map(drop)?)
}

/// How many tries count against the limit of the problem with these ids. Our own failures do not.
pub(super) async fn tries_used(transaction: &mut AnyConnection, student: &str, ids: &[String]) -> Result<i64> {
    let sql = format!(
        "SELECT tries - unjudged FROM grades WHERE student = $1 AND problem IN ({})",
        placeholders(1, ids.len())
    );
    let select = ids.iter().fold(sqlx::query_scalar(AssertSqlSafe(sql)).bind(student), |select, id| select.bind(id));
    let counts: Vec<i64> = select.fetch_all(transaction).await?;
    Ok(counts.iter().sum())
}

/// Follows a new judgement of the submission that came at `submitted_at`, which may have replaced an earlier one.
pub(super) async fn recount(
    transaction: &mut AnyConnection,
    key @ (student, problem): Key<'_>,
    submitted_at: i64,
    (earlier, later): (Option<&Brief>, &Brief),
) -> Result<()> {
    let as_try = |brief: &Brief| Try::new(submitted_at, brief.grade);
    let rise = |holds: &dyn Fn(&Brief) -> bool| i64::from(holds(later)) - i64::from(earlier.is_some_and(holds));
    let (solved, disputed) = (rise(&|brief| brief.grade.is_solved()), rise(&Brief::is_disputed));
    let unjudged = rise(&|brief| as_try(brief).is_none());
    // This locks the row, so that on Postgres the next statements see every judgement that came before.
    let count = sqlx::query_scalar(
        "UPDATE grades SET solved = solved + $3, disputed = disputed + $4, unjudged = unjudged + $5
         WHERE student = $1 AND problem = $2 RETURNING improvements",
    );
    let count = count.bind(student).bind(problem).bind(solved).bind(disputed).bind(unjudged);
    let stored: Option<String> = count.fetch_one(&mut *transaction).await?;
    let stored: Option<Improvements> = stored.as_deref().map(from_json).transpose()?;

    // A try that now earns less may have been hiding others.
    let fallen =
        earlier.and_then(as_try).filter(|earlier| as_try(later).is_none_or(|later| later.share < earlier.share));
    let mut improvements = match stored.filter(|stored| fallen.is_none_or(|fallen| !stored.tries().contains(&fallen))) {
        Some(stored) => stored,
        None => improvements_of_all(transaction, key).await?,
    };
    improvements.add(as_try(later));
    let choose_best = sqlx::query(
        "UPDATE grades
         SET improvements = $3,
             best = (SELECT brief FROM judgements WHERE is_latest = 1 AND student = $1 AND problem = $2
                     ORDER BY points DESC, tier DESC, passed DESC, submitted_at DESC LIMIT 1)
         WHERE student = $1 AND problem = $2",
    );
    let choose_best = choose_best.bind(student).bind(problem).bind(serde_json::to_string(&improvements)?);
    choose_best.execute(&mut *transaction).await?;
    note_change(transaction, student).await
}

/// Called in each transaction that may change a student's marks.
pub(super) async fn note_change(transaction: &mut AnyConnection, student: &str) -> Result<()> {
    super::lti::scores::note_change(transaction, student).await
}

async fn improvements_of_all(transaction: &mut AnyConnection, (student, problem): Key<'_>) -> Result<Improvements> {
    let sql = "SELECT submitted_at, brief FROM judgements WHERE is_latest = 1 AND student = $1 AND problem = $2";
    let rows: Vec<(i64, String)> = sqlx::query_as(sql).bind(student).bind(problem).fetch_all(transaction).await?;
    let mut tries = Vec::new();
    for (submitted_at, brief) in rows {
        tries.extend(Try::new(submitted_at, from_json::<Brief>(&brief)?.grade));
    }
    let mut improvements = Improvements::default();
    improvements.add(tries);
    Ok(improvements)
}

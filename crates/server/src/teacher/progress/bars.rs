//! Bars with their figures. They are SVG, since the pages' policy allows no `style` attribute to give a width.

use maud::{Markup, html};

use crate::db::progress::Headcount;

/// Who has solved a problem, is stuck on it, or has not started, of `students` in all.
pub fn progress(Headcount { tried, solved }: Headcount, students: usize) -> Markup {
    html! {
        (bar(&[("stuck", tried), ("solved", solved)], students))
        span.counts {
            (count("solved", solved, "solved")) " "
            (count("stuck", tried - solved, "stuck")) " "
            (count("rest", students.saturating_sub(tried), "not started"))
        }
    }
}

/// Who is stuck on a failure, and who has ever met it. A bar of full length stands for `most` students.
pub fn failure(stuck: usize, ever: usize, most: usize) -> Markup {
    html! {
        (bar(&[("ever", ever), ("stuck", stuck)], most))
        span.counts { (count("stuck", stuck, "stuck on it")) " " (count("ever", ever, "had it at some point")) }
    }
}

/// Each part starts at the left, and lies over the one before. Screen readers get the figures instead.
fn bar(parts: &[(&str, usize)], whole: usize) -> Markup {
    html! {
        svg.bar aria-hidden="true" { @for (kind, length) in parts {
            rect.(kind) width=(format!("{:.2}%", 100.0 * *length as f64 / whole as f64)) height="100%" {}
        } }
    }
}

fn count(kind: &str, count: usize, words: &str) -> Markup {
    html! { span.count.(kind) { strong { (count) } " " (words) } }
}

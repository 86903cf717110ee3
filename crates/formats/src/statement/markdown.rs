//! Markdown, with tables, footnotes and `$maths$`.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, TextMergeStream};

use super::{Reason, Source, html, maths};

/// Where a Kattis statement asks for its samples.
const SAMPLE_MARKS: [&str; 2] = ["{{nextsample}}", "{{remainingsamples}}"];

pub fn to_html(text: &str, source: &mut Source) -> Result<String, Reason> {
    let options =
        Options::ENABLE_TABLES | Options::ENABLE_MATH | Options::ENABLE_FOOTNOTES | Options::ENABLE_STRIKETHROUGH;
    let (mut events, mut html_block) = (Vec::new(), String::new());
    for event in TextMergeStream::new(Parser::new_ext(text, options)) {
        events.push(match event {
            Event::InlineMath(formula) => Event::InlineHtml(maths::to_html(&formula, false, source).into()),
            Event::DisplayMath(formula) => Event::InlineHtml(maths::to_html(&formula, true, source).into()),
            Event::Text(text) if text.contains("{{") => {
                Event::Text(SAMPLE_MARKS.iter().fold(text.to_string(), |text, mark| text.replace(mark, "")).into())
            }
            // A block of HTML comes line by line, and may have formulas of its own.
            Event::Start(Tag::HtmlBlock) => continue,
            Event::Html(line) => {
                html_block.push_str(&line);
                continue;
            }
            Event::End(TagEnd::HtmlBlock) => {
                Event::Html(html::to_html(&std::mem::take(&mut html_block), source)?.into())
            }
            other => other,
        });
    }
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events.into_iter());
    Ok(html)
}

//! What the look of a Java source tells, without a compiler.

use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

static NOT_CODE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"//.*|(?s:/\*.*?\*/)|(?s:"""(?:\\.|[^\\])*?""")|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#)
        .expect("the pattern is valid")
});
static DIRECTIVE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\b(?:package|import)\s[^;(){}]*;").expect("the pattern is valid"));
static TYPE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?:^|[^.\w])(?:class|interface|enum|record)\s+([^\s<({]+)").expect("the pattern is valid")
});
static PRIVATE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\bprivate\b").expect("the pattern is valid"));

/// A source, and the blocks of its two outer levels.
pub(super) struct Outline {
    pub text: String,
    /// The same with spaces in place of comments and literals.
    pub code: String,
    blocks: Vec<Block>,
}

struct Block {
    /// What stands before its brace.
    heading: Range<usize>,
    /// The index of the block around it.
    parent: Option<usize>,
}

/// A method of a top-level class.
pub(super) struct Method<'a> {
    pub class: &'a str,
    /// Where its modifiers and the type of its result are.
    pub front: Range<usize>,
    /// The declaration of each.
    pub parameters: Vec<&'a str>,
}

impl Outline {
    pub fn of(source: &[u8]) -> Self {
        let text = String::from_utf8_lossy(source).into_owned();
        let code = NOT_CODE.replace_all(&text, |found: &Captures| " ".repeat(found[0].len())).into_owned();
        let (mut blocks, mut outer, mut start) = (Vec::new(), None, 0);
        let (mut braces, mut parentheses) = (0usize, 0usize);
        for (at, symbol) in code.match_indices(['(', ')', '{', '}', ';']) {
            match symbol {
                "(" => parentheses += 1,
                ")" => parentheses = parentheses.saturating_sub(1),
                _ if parentheses > 0 => {}
                "{" => {
                    if braces == 0 {
                        outer = Some(blocks.len());
                    }
                    blocks.extend(
                        (braces < 2).then(|| Block { heading: start..at, parent: outer.filter(|_| braces == 1) }),
                    );
                    (braces, start) = (braces + 1, at + 1);
                }
                _ => (braces, start) = (braces.saturating_sub(usize::from(symbol == "}")), at + 1),
            }
        }
        Self { text, code, blocks }
    }

    /// Where its `package` and `import` declarations are.
    pub fn directives(&self) -> impl Iterator<Item = Range<usize>> {
        DIRECTIVE.find_iter(&self.code).map(|found| found.range())
    }

    /// Its `package` declaration on one line, or nothing.
    pub fn package(&self) -> String {
        self.directives_of("package")
    }

    /// Its `import` declarations on one line.
    pub fn imports(&self) -> String {
        self.directives_of("import")
    }

    fn directives_of(&self, keyword: &str) -> String {
        let all = self.directives().map(|range| &self.code[range]);
        all.filter(|directive| directive.starts_with(keyword)).map(|directive| directive.replace('\n', " ")).collect()
    }

    fn type_name(&self, block: &Block) -> Option<&str> {
        Some(TYPE.captures(&self.code[block.heading.clone()])?.get(1)?.as_str())
    }

    /// Whether it has a method that stands in no class.
    pub fn has_bare_methods(&self) -> bool {
        self.blocks.iter().any(|block| block.parent.is_none() && self.type_name(block).is_none())
    }

    pub fn methods_called(&self, name: &str) -> Vec<Method<'_>> {
        let heading = format!(r"\A((?:[^=(]|\([^()]*\))*[\s>\]]){}\s*\(((?s).*)\)[^()]*\z", regex_lite::escape(name));
        let Ok(heading) = Regex::new(&heading) else { return Vec::new() };
        let method = |block: &Block| {
            let found = heading.captures(&self.code[block.heading.clone()])?;
            Some(Method {
                class: self.type_name(&self.blocks[block.parent?])?,
                front: block.heading.start..block.heading.start + found[1].len(),
                parameters: split_list(found.get(2)?.as_str()),
            })
        };
        self.blocks.iter().filter_map(method).collect()
    }

    /// Its text with spaces in place of `private` in this part, so that a driver can call what is there.
    pub fn opened(&self, part: Range<usize>) -> String {
        let mut text = self.text.clone();
        for found in PRIVATE.find_iter(&self.code[part.clone()]) {
            text.replace_range(part.start + found.start()..part.start + found.end(), &" ".repeat(found.len()));
        }
        text
    }
}

/// Splits at the commas that are in no brackets.
pub(super) fn split_list(list: &str) -> Vec<&str> {
    let mut depth = 0;
    let is_separator = move |letter| {
        depth += i32::from("<(".contains(letter)) - i32::from(">)".contains(letter));
        letter == ',' && depth == 0
    };
    list.split(is_separator).map(str::trim).filter(|item| !item.is_empty()).collect()
}

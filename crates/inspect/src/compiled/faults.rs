//! Puts what the checking runtime found into the student's own names.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::containers::AT_END;
use super::naming::{Named, last_name};
use super::runtime::{Block, CONSTANTS_END, Fault, Inspector, NULL_END, OUT_OF_SCOPE, RETURNED, VARIABLES};
use super::symbols::Type;
use super::values::{Contents, Object, Run};
use crate::{Finding, Site};

/// By the runtime's number for what made a block.
const FREEING: [&str; 3] = ["free", "delete", "delete[]"];
/// An address this near to 0 is that of a field or an element of a null pointer.
const NEAR_NULL: u64 = 1 << 20;

static SCANF_ARGUMENTS: LazyLock<Regex> = LazyLock::new(|| pattern(r#"scanf\s*\(.*?"((?:\s*,[^,;"]+?)+)\)"#));
static CHANGES_CONTAINER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"[.>](push|pop|emplace|insert|erase|resize|reserve|clear|assign|append)\w*\s*\("));

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

impl Inspector<'_> {
    pub(super) fn finding(&self, fault: &Fault) -> Finding {
        let Fault { address, first, second, .. } = *fault;
        let about_block = |kind: &str| fault.block.map_or(Finding::new("bad_free"), |block| self.about(kind, block));
        match fault.kind.as_str() {
            "access" => {
                self.missing_ampersand(address).unwrap_or_else(|| self.bad_access(address, first == 1, fault.block))
            }
            "unset" => {
                let known = self.missing_ampersand(0).or_else(|| self.past_last_element(address));
                known.unwrap_or_else(|| self.unset(|object| object.address == address, address))
            }
            "unset bool" => self.unset(|object| matches!(self.contents(object, 0), Contents::Unset), 0),
            "index" => self.bad_index(&self.container_name(address, Some(second)), first.cast_signed().into(), second),
            "empty" => {
                let call = self.c_text(first).unwrap_or_default();
                Finding::new("empty").with("name", self.container_name(address, None)).with("call", call)
            }
            "precondition" => self.broken_precondition(&self.c_text(first).unwrap_or_default()),
            "double free" if self.is_in_destructor() => about_block("double_free_copy"),
            "double free" => about_block("double_free"),
            "wrong free" => {
                let [used, needed] =
                    [first, second].map(|maker| FREEING.get(maker as usize).copied().unwrap_or_default());
                about_block("wrong_free").with("used", used).with("needed", needed)
            }
            "leak" => {
                let site = fault.block.map_or(0, |block| block.allocated);
                Finding::new("leak").with("site", site).with("count", first).with("size", second)
            }
            "assertion" | "bad free" | "base delete" | "end iterator" | "overlap" | "stack" => {
                Finding::new(&fault.kind.replace(' ', "_"))
            }
            _ => self.bad_operation(fault).unwrap_or_else(|| Finding::new("crash")),
        }
    }

    fn bad_access(&self, address: u64, is_write: bool, block: Option<Block>) -> Finding {
        let is_covered = VARIABLES.contains(&address) || (NULL_END..CONSTANTS_END).contains(&address);
        match (self.mark_at(address), block) {
            _ if address.cast_signed().unsigned_abs() < NEAR_NULL => self.null_pointer(address),
            _ if !is_covered => Finding::new("bad_pointer"),
            _ if is_write && address < CONSTANTS_END => Finding::new("read_only"),
            (RETURNED, _) => Finding::new("after_return"),
            (OUT_OF_SCOPE, _) => Finding::new("after_scope"),
            (_, Some(block)) if block.freed != 0 => self.after_free(block),
            (_, Some(block)) => self.outside_block(address, is_write, block),
            (_, None) => self.outside_variable(address, is_write).unwrap_or_else(|| Finding::new("outside_array")),
        }
    }

    fn null_pointer(&self, address: u64) -> Finding {
        let code = self.listing.code(self.site());
        let null: Vec<_> = self.pointers().filter(|(_, target)| target.address == 0).collect();
        let is_followed = |(named, _): &&(Named, Object)| {
            let name = last_name(&named.name);
            [format!("{name}->"), format!("{name}["), format!("*{name}")].iter().any(|use_| code.contains(use_))
        };
        let is_empty =
            |named: &Named| matches!(self.contents(named.object, 0), Contents::Run(run) if run.first.address == 0);
        let is_at_end =
            |named: &Named| matches!(self.contents(named.object, 0), Contents::Plain(text) if text == AT_END);
        match null.iter().find(is_followed).or(null.first().filter(|_| address < NEAR_NULL)) {
            Some((named, target)) => {
                let is_file = matches!(self.ty(target.ty), Type::Record(record) if record.name.ends_with("FILE"));
                Finding::new(if is_file { "null_file" } else { "null" }).with("name", &named.name)
            }
            None if let Some(named) = self.mentioned().into_iter().find(is_empty) => {
                Finding::new("no_elements").with("name", named.name)
            }
            None if self.has_null_object() => Finding::new("null").with("name", "this"),
            None if code.contains(".find(") || self.mentioned().iter().any(is_at_end) => Finding::new("end_iterator"),
            None if code.contains("printf") && code.contains("%s") && address != 0 => Finding::new("bad_format"),
            None => Finding::new("null_unnamed"),
        }
    }

    fn after_free(&self, block: Block) -> Finding {
        let freeing = self.listing.code(block.freed);
        match self.pointers().find(|(_, target)| (block.start..block.start + block.size).contains(&target.address)) {
            _ if CHANGES_CONTAINER.is_match(freeing) => self.about("moved_elements", block),
            _ if freeing.contains("realloc") => self.about("after_realloc", block),
            _ if freeing.contains("fclose") => self.about("closed_file", block),
            Some((named, _)) => self.about("after_free_named", block).with("name", named.name),
            None => self.about("after_free", block),
        }
    }

    fn broken_precondition(&self, condition: &str) -> Finding {
        match condition {
            _ if condition.contains("nullptr") || condition.contains("pointer()") => self.null_pointer(0),
            _ => Finding::new("precondition").with("condition", condition.replace("__", "").replace("this->", "")),
        }
    }

    fn unset(&self, is_meant: impl Fn(Object) -> bool, address: u64) -> Finding {
        let is_single = |object| self.is_number(object) || matches!(self.ty(object.ty), Type::Pointer(_));
        match self.reachable(address).find(|named| is_single(named.object) && is_meant(named.object)) {
            Some(named) => Finding::new("unset").with("name", named.name),
            None => Finding::new("unset_unnamed"),
        }
    }

    /// `scanf("%d", n)`, where the number was not set or was taken for an address.
    fn missing_ampersand(&self, address: u64) -> Option<Finding> {
        let arguments = SCANF_ARGUMENTS.captures(self.listing.code(self.site()))?.get(1)?.as_str();
        let mentioned = self.mentioned();
        let is_number = |argument: &&str| {
            let (base, subscripts) = (argument.split('[').next(), argument.matches('[').count());
            let variable = mentioned.iter().find(|named| Some(named.name.as_str()) == base).map(|named| named.object);
            let element = |object: Object, _| match self.contents(object, 0) {
                Contents::Run(Run { first, .. }) | Contents::Pointer(first) => Some(first),
                _ => None,
            };
            variable.and_then(|object| (0..subscripts).try_fold(object, element)).is_some_and(|it| self.is_number(it))
        };
        let name = arguments.split(',').map(str::trim).find(is_number).filter(|_| !VARIABLES.contains(&address))?;
        Some(Finding::new("missing_ampersand").with("name", name))
    }

    fn container_name(&self, address: u64, length: Option<u64>) -> String {
        let is_meant = |named: &Named| {
            let is_standard = matches!(self.ty(named.object.ty), Type::Record(record) if record.is_standard);
            // An array of arrays begins where its first element does.
            let is_another = matches!(self.contents(named.object, 0), Contents::Run(run) if length.is_some_and(|it| it != run.length));
            named.object.address == address && is_standard && !is_another
        };
        self.reachable(address).find(is_meant).map_or("container".into(), |named| named.name)
    }

    /// The pointers that the line can reach, with what they point to.
    pub(super) fn pointers(&self) -> impl Iterator<Item = (Named, Object)> {
        self.reachable(0).filter_map(|named| match self.contents(named.object, 0) {
            Contents::Pointer(target) => Some((named, target)),
            _ => None,
        })
    }

    fn has_null_object(&self) -> bool {
        let this = self.variables().next().filter(|first| first.name == "this");
        this.is_some_and(
            |this| matches!(self.contents(this.object, 0), Contents::Pointer(object) if object.address == 0),
        )
    }

    fn is_in_destructor(&self) -> bool {
        self.innermost_calls().next().is_some_and(|call| self.symbols.scopes[call.place.scope].function.contains('~'))
    }

    pub(super) fn about(&self, kind: &str, block: Block) -> Finding {
        let finding = Finding::new(kind).with("size", block.size);
        finding.with("allocated", self.line_name(block.allocated)).with("freed", self.line_name(block.freed))
    }

    /// Its number, with its file if that is another.
    fn line_name(&self, site: Site) -> String {
        let (file, line) = self.listing.place(site).unwrap_or_default();
        let is_here = self.listing.place(self.site()).is_some_and(|(own, _)| own == file);
        if is_here { line.to_string() } else { format!("{line} ({file})") }
    }
}

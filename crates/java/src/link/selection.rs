//! Which of the library's classes and methods programs may use, and which are left out.
//!
//! Each line is `api`, `internal` or `cut`, and then patterns. The last pattern that matches decides, and what none
//! matches is internal. A pattern is a package with its subpackages (`java/net/`), a package alone (`java/util/*`),
//! a class with its nested classes (`java/util/Timer`), the start of such a name (`java/lang/Process*`), or a method
//! (`java/lang/String.intern`, which may go on with the start of a descriptor).

use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Programs may use it, if it is public.
    Api,
    /// It is there if the library needs it.
    Internal,
    /// Using it throws.
    Cut,
}

#[derive(Default)]
pub struct Selection {
    classes: Vec<(String, Role)>,
    /// The class, the rest of the pattern, and the role.
    methods: Vec<(String, String, Role)>,
}

impl Selection {
    pub fn parse(text: &str) -> Result<Self> {
        let mut selection = Self::default();
        for line in text.lines().filter(|line| !line.starts_with('#')) {
            let mut words = line.split_whitespace();
            let role = match words.next() {
                None => continue,
                Some("api") => Role::Api,
                Some("internal") => Role::Internal,
                Some("cut") => Role::Cut,
                Some(word) => return Err(Error::Internal(format!("the selection has the unknown word {word}"))),
            };
            for pattern in words {
                match pattern.split_once('.') {
                    Some((class, method)) => selection.methods.push((class.into(), method.into(), role)),
                    None => selection.classes.push((pattern.into(), role)),
                }
            }
        }
        Ok(selection)
    }

    pub fn of_class(&self, name: &str) -> Role {
        let matches = |pattern: &str| match pattern.strip_suffix('*') {
            Some(start) => name.strip_prefix(start).is_some_and(|rest| !rest.contains('/')),
            None if pattern.ends_with('/') => name.starts_with(pattern),
            None => name.strip_prefix(pattern).is_some_and(|rest| rest.is_empty() || rest.starts_with('$')),
        };
        self.classes.iter().rfind(|(pattern, _)| matches(pattern)).map_or(Role::Internal, |(_, role)| *role)
    }

    /// A method's role, if a pattern names it.
    pub fn of_method(&self, class: &str, name: &str, descriptor: &str) -> Option<Role> {
        let matches = |pattern: &str| pattern.strip_prefix(name).is_some_and(|rest| descriptor.starts_with(rest));
        self.methods.iter().rfind(|(owner, pattern, _)| owner == class && matches(pattern)).map(|(.., role)| *role)
    }
}

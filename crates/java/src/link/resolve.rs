//! Finds the field or method that a name stands for, as chapter 5 of the JVM specification does.

use super::world::{ClassId, FieldId, MethodId, World};
use crate::class::{Access, Field, Member, Method};
use crate::runtime::Helper;
use crate::{Error, Result};

impl World<'_> {
    pub fn resolve_field(&mut self, member: &Member) -> Result<Option<FieldId>> {
        let Some(class) = self.find(&member.class)? else { return Ok(None) };
        let is_it = |field: &Field| field.name == member.name && field.descriptor == member.descriptor;
        let declared_in = |id: &ClassId| Some(FieldId(*id, self[*id].fields.iter().position(is_it)?));
        Ok(self.supertypes(class).iter().find_map(declared_in))
    }

    pub fn resolve_method(&mut self, member: &Member) -> Result<Option<MethodId>> {
        let Some(class) = self.find(&member.class)? else { return Ok(None) };
        let (name, descriptor) = (&member.name, &member.descriptor);
        let declared_in = |id: ClassId| Some(MethodId(id, self[id].method(name, descriptor)?));
        Ok(self.ancestors(class).into_iter().find_map(declared_in).or_else(|| self.inherited(class, name, descriptor)))
    }

    pub fn helper(&mut self, Helper { class, name, descriptor }: Helper) -> Result<MethodId> {
        let class = self.require(class)?;
        let missing = || Error::Internal(format!("the runtime has no {name}{descriptor}"));
        Ok(MethodId(class, self[class].method(name, descriptor).ok_or_else(missing)?))
    }

    /// The offset of a field that the compiler fills in or reads.
    pub fn offset(&mut self, class: &str, field: &str) -> Result<u32> {
        let id = self.require(class)?;
        let index = self[id].field(field).ok_or_else(|| Error::Internal(format!("{class} has no field {field}")))?;
        Ok(self[id].fields[index].offset)
    }

    /// What a virtual call of a method runs on an instance of a class, unless that is abstract.
    pub fn select(&self, class: ClassId, called: MethodId) -> Option<MethodId> {
        let Method { name, descriptor, .. } = &self[called];
        let overrider_in = |id: ClassId| {
            let method = MethodId(id, self[id].method(name, descriptor)?);
            (method == called || self.overrides(method, called)).then_some(method)
        };
        let in_classes = self.ancestors(class).into_iter().find_map(overrider_in);
        let selected = in_classes.or_else(|| self.inherited(class, name, descriptor));
        selected.filter(|method| !self[*method].access.has(Access::ABSTRACT))
    }

    pub fn overrides(&self, method: MethodId, other: MethodId) -> bool {
        let is_same = self[method].name == self[other].name && self[method].descriptor == self[other].descriptor;
        let can_see = || self[other].access.is_visible() || self[method.0].package() == self[other.0].package();
        is_same && self[method].is_virtual() && can_see()
    }

    /// The most specific of the interfaces' methods, and a default one if there is a choice.
    fn inherited(&self, class: ClassId, name: &str, descriptor: &str) -> Option<MethodId> {
        let supertypes = self.supertypes(class);
        let interfaces = supertypes.iter().filter(|id| self[**id].is_interface());
        let declared = interfaces.filter_map(|id| Some(MethodId(*id, self[*id].method(name, descriptor)?)));
        let candidates: Vec<_> = declared.filter(|method| self[*method].is_virtual()).collect();
        let is_overridden =
            |method: &MethodId| candidates.iter().any(|other| self.supertypes(other.0)[1..].contains(&method.0));
        let specific = candidates.iter().copied().filter(|method| !is_overridden(method));
        specific.min_by_key(|method| self[*method].access.has(Access::ABSTRACT))
    }
}

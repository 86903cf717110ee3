//! Reads a class file, as chapter 4 of the JVM specification describes it.

use std::rc::Rc;

use bytes::Buf;

use super::pool::{Pool, malformed, take};
use super::{Access, Class, Code, Field, Handler, LocalName, Method, Name, bytecode};
use crate::Result;

const MAGIC: u32 = 0xcafe_babe;

type Attributes<'a> = Vec<(Name, &'a [u8])>;

struct RawMember<'a> {
    access: Access,
    name: Name,
    descriptor: Name,
    attributes: Attributes<'a>,
}

pub fn read(mut input: &[u8], is_patch: bool) -> Result<Class> {
    let input = &mut input;
    if input.try_get_u32()? != MAGIC {
        return Err(malformed());
    }
    let _version = input.try_get_u32()?;
    let mut pool = Pool::read(input, is_patch)?;
    let mut class = Class {
        access: Access(input.try_get_u16()?),
        name: pool.class(input.try_get_u16()?)?,
        superclass: pool.optional_class(input.try_get_u16()?)?,
        interfaces: list(input, |input| pool.class(input.try_get_u16()?))?,
        ..Class::default()
    };
    let fields = list(input, |input| member(input, &pool))?;
    let methods = list(input, |input| member(input, &pool))?;
    for (name, mut contents) in attributes(input, &pool)? {
        let input = &mut contents;
        match &*name {
            "SourceFile" => class.source_file = pool.name(input.try_get_u16()?)?,
            "InnerClasses" => _ = list(input, |input| note_nesting(input, &pool, &mut class))?,
            "BootstrapMethods" => {
                let number = |input: &mut &[u8]| Ok(input.try_get_u16()?);
                pool.bootstraps = list(input, |input| Ok((number(input)?, list(input, number)?)))?;
            }
            _ => {}
        }
    }
    class.fields = fields.into_iter().map(|raw| field(raw, &pool)).collect::<Result<_>>()?;
    class.methods = methods.into_iter().map(|raw| method(raw, &pool)).collect::<Result<_>>()?;
    Ok(class)
}

fn list<'a, T>(input: &mut &'a [u8], mut item: impl FnMut(&mut &'a [u8]) -> Result<T>) -> Result<Vec<T>> {
    (0..input.try_get_u16()?).map(|_| item(input)).collect()
}

fn attributes<'a>(input: &mut &'a [u8], pool: &Pool) -> Result<Attributes<'a>> {
    list(input, |input| {
        let (name, length) = (pool.name(input.try_get_u16()?)?, input.try_get_u32()?);
        Ok((name, take(input, length as usize)?))
    })
}

fn member<'a>(input: &mut &'a [u8], pool: &Pool) -> Result<RawMember<'a>> {
    Ok(RawMember {
        access: Access(input.try_get_u16()?),
        name: pool.name(input.try_get_u16()?)?,
        descriptor: pool.name(input.try_get_u16()?)?,
        attributes: attributes(input, pool)?,
    })
}

fn find<'a>(attributes: &Attributes<'a>, wanted: &str) -> Option<&'a [u8]> {
    attributes.iter().find(|(name, _)| **name == *wanted).map(|(_, contents)| *contents)
}

fn note_nesting(input: &mut &[u8], pool: &Pool, class: &mut Class) -> Result<()> {
    let inner = pool.class(input.try_get_u16()?)?;
    let (outer, simple_name, access) = (input.try_get_u16()?, input.try_get_u16()?, input.try_get_u16()?);
    if inner == class.name {
        class.outer = pool.optional_class(outer)?;
        class.simple_name = Some(if simple_name == 0 { Name::default() } else { pool.name(simple_name)? });
        class.access = Access(access);
    }
    Ok(())
}

fn field(RawMember { access, name, descriptor, attributes }: RawMember, pool: &Pool) -> Result<Field> {
    let value = find(&attributes, "ConstantValue").filter(|_| access.has(Access::STATIC));
    let constant = value.map(|mut value| pool.constant(value.try_get_u16()?)).transpose()?;
    Ok(Field { name, descriptor, access, constant, offset: 0 })
}

fn method(RawMember { access, name, descriptor, attributes }: RawMember, pool: &Pool) -> Result<Method> {
    let code = find(&attributes, "Code").map(|contents| code(contents, pool)).transpose()?;
    Ok(Method { name, descriptor, access, code: code.map(Rc::new), ..Method::default() })
}

fn code(mut input: &[u8], pool: &Pool) -> Result<Code> {
    let input = &mut input;
    let (_stack_and_locals, length) = (input.try_get_u32()?, input.try_get_u32()?);
    let (instructions, offsets) = bytecode::decode(take(input, length as usize)?, pool)?;
    let index_of = |offset: u16| offsets.partition_point(|start| *start < offset.into());
    let handlers = list(input, |input| {
        Ok(Handler {
            range: index_of(input.try_get_u16()?)..index_of(input.try_get_u16()?),
            target: index_of(input.try_get_u16()?),
            class: pool.optional_class(input.try_get_u16()?)?,
        })
    })?;
    let attributes = attributes(input, pool)?;
    let mut code = Code { instructions, handlers, ..Code::default() };
    if let Some(mut table) = find(&attributes, "LineNumberTable") {
        code.lines = list(&mut table, |input| Ok((index_of(input.try_get_u16()?), input.try_get_u16()?)))?;
        code.lines.sort_by_key(|(start, _)| *start);
    }
    if let Some(mut table) = find(&attributes, "LocalVariableTable") {
        code.variables = list(&mut table, |input| {
            let (start, length, name) = (input.try_get_u16()?, input.try_get_u16()?, input.try_get_u16()?);
            let (_descriptor, slot) = (input.try_get_u16()?, input.try_get_u16()?);
            Ok(LocalName {
                range: index_of(start)..index_of(start.saturating_add(length)),
                slot,
                name: pool.name(name)?,
            })
        })?;
    }
    Ok(code)
}

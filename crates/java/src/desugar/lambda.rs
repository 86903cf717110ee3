//! The class of a lambda or a method reference.

use std::rc::Rc;

use super::{arguments_of, load_parameters};
use crate::class::Instruction::{self, *};
use crate::class::descriptor::{self, PRIMITIVES};
use crate::class::{
    Access, CONSTRUCTOR, CallSite, Class, Constant, Dispatch, Field, Kind, Member, Method, OBJECT, Storage,
};

const DUPLICATE: Instruction = Duplicate { width: 1, skip: 0 };
const IS_SERIALIZABLE: i32 = 1;
const FACTORY: &str = "create";

/// The class, and the instruction that makes an instance of it from the captured values.
pub fn class(name: &str, site: &CallSite) -> Option<(Class, Instruction)> {
    use Constant::{Handle, MethodType};
    let [MethodType(erased), Handle(Some(dispatch), target), MethodType(exact), more @ ..] = &*site.arguments else {
        return None;
    };
    let captured: Vec<_> = descriptor::parameters(&site.descriptor)
        .enumerate()
        .map(|(number, descriptor)| Member::new(name, &format!("captured{number}"), descriptor))
        .collect();
    let as_field =
        |it: &Rc<Member>| Field { name: it.name.clone(), descriptor: it.descriptor.clone(), ..Field::default() };
    let mut class = Class {
        name: name.into(),
        access: Access(Access::FINAL | Access::SYNTHETIC),
        superclass: Some(OBJECT.into()),
        interfaces: vec![descriptor::class_of(descriptor::result(&site.descriptor)?).into()],
        fields: captured.iter().map(as_field).collect(),
        ..Class::default()
    };
    if matches!(more, [Constant::Int(flags), ..] if flags & IS_SERIALIZABLE != 0) {
        class.interfaces.push("java/io/Serializable".into());
    }
    // Further classes are marker interfaces, and further types are bridges.
    for argument in [&MethodType(erased.clone())].into_iter().chain(more) {
        match argument {
            Constant::Class(marker) => class.interfaces.push(marker.clone()),
            MethodType(declared) => {
                let body = forward(&captured, declared, exact, *dispatch, target);
                class.methods.push(Method::synthetic(&site.name, declared, Access::PUBLIC, body));
            }
            _ => {}
        }
    }
    if captured.is_empty() {
        return Some((class, Push(Constant::Instance(name.into()))));
    }
    let stores = arguments_of(site).zip(captured).flat_map(|((_, load), field)| [DUPLICATE, load, PutField(field)]);
    let body = [New(name.into())].into_iter().chain(stores).chain([Return]).collect();
    class.methods.push(Method::synthetic(FACTORY, &site.descriptor, Access::STATIC, body));
    Some((class, Instruction::call_static(name, FACTORY, &site.descriptor)))
}

/// The body of the interface's method, which has the `declared` type and is used with the `exact` one.
fn forward(
    captured: &[Rc<Member>],
    declared: &str,
    exact: &str,
    dispatch: Dispatch,
    target: &Rc<Member>,
) -> Vec<Instruction> {
    let (owner, constructs) = (descriptor::of_class(&target.class), *target.name == *CONSTRUCTOR);
    let mut body = if constructs { vec![New(target.class.clone()), DUPLICATE] } else { Vec::new() };
    body.extend(captured.iter().flat_map(|field| [Load(Kind::Reference, 0), GetField(field.clone())]));

    let receiver = (dispatch != Dispatch::Static && !constructs).then_some(&*owner);
    let wanted = receiver.into_iter().chain(descriptor::parameters(&target.descriptor)).skip(captured.len());
    for (((given, load), exact), wanted) in load_parameters(declared, 1).zip(descriptor::parameters(exact)).zip(wanted)
    {
        body.push(load);
        body.extend((given != exact).then(|| Cast(descriptor::class_of(exact).into())));
        body.extend(convert(exact, wanted));
    }
    body.push(Invoke(dispatch, target.clone()));

    let returned = if constructs { Some(&*owner) } else { descriptor::result(&target.descriptor) };
    if let Some((returned, wanted)) = returned.zip(descriptor::result(declared)) {
        body.extend(convert(returned, wanted));
    }
    body.push(Return);
    body
}

/// Boxes, unboxes or widens a value.
fn convert(from: &str, to: &str) -> Vec<Instruction> {
    match (descriptor::box_of(from), descriptor::box_of(to)) {
        (Some(_), Some(_)) if Kind::of(from) != Kind::of(to) => vec![Convert(Storage::of(to))],
        (Some(boxed), None) => vec![Instruction::call_static(boxed, "valueOf", &format!("({from})L{boxed};"))],
        (None, Some(wanted_box)) => {
            let own_box = PRIMITIVES.iter().find(|(.., boxed)| *boxed == descriptor::class_of(from));
            let (primitive, class) = match own_box {
                Some((primitive, _, boxed)) => (*primitive, *boxed),
                None if ["Z", "C"].contains(&to) => (to, wanted_box),
                None => (to, "java/lang/Number"),
            };
            let getter = format!("{}Value", descriptor::class_of(primitive));
            let unbox = vec![Cast(class.into()), Instruction::call_virtual(class, &getter, &format!("(){primitive}"))];
            [unbox, convert(primitive, to)].concat()
        }
        _ => Vec::new(),
    }
}

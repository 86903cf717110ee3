//! Runs one fresh instance of a module.

use std::cell::RefCell;
use std::future::poll_fn;
use std::rc::Rc;
use std::task::Poll;

use js_sys::{Array, Function, Object, Promise, Reflect, WebAssembly};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use wasmjudge_core::Fault;
use wasmjudge_core::wasi::{Crash, Outcome, Process, Start, Stop};
use wasmjudge_meter::{Syscall, abi};

use crate::hops::Stacks;
use crate::memory::View;
use crate::{js, launcher, loading, suspending, turns};

/// A runner holds at most two guests at once.
#[derive(Clone, Copy)]
pub enum Slot {
    First,
    Second,
}

struct Occupant {
    process: Process,
    memory: View,
    stacks: Option<Rc<Stacks>>,
    imports: Object,
    exports: Object,
    /// Why code that it asked for could not be loaded, which ends the run.
    failure: Option<JsValue>,
}

impl Occupant {
    fn call(&mut self, syscall: i32, fuel: i64, arguments: [u64; Syscall::ARGUMENTS]) -> i64 {
        let reply = self.process.call(self.memory.refreshed(), syscall, fuel, arguments);
        let Some(asked) = self.process.take_module_to_load() else { return reply };
        match loading::load(&asked, &self.imports, &self.exports) {
            Ok(loaded) => {
                self.process.finish_loading(loaded);
                self.call(syscall, fuel, arguments)
            }
            Err(error) => {
                self.failure = Some(error);
                abi::STOP
            }
        }
    }
}

thread_local! {
    static SLOTS: [RefCell<Option<Occupant>>; 2] = Default::default();
}

impl Slot {
    fn with<T>(self, use_it: impl FnOnce(&mut Occupant) -> T) -> Option<T> {
        SLOTS.with(|slots| slots[self as usize].borrow_mut().as_mut().map(use_it))
    }

    fn replace(self, occupant: Option<Occupant>) -> Result<Option<Occupant>, Fault> {
        // It is still borrowed only if the judge itself trapped while serving a call.
        let failed = |_| Fault::new("the judge failed or ran out of memory while serving the program");
        SLOTS
            .with(|slots| Ok(std::mem::replace(&mut *slots[self as usize].try_borrow_mut().map_err(failed)?, occupant)))
    }
}

/// Guests import these exports as they are, so that no JavaScript lies between.
macro_rules! wasi_call {
    ($name:ident, $slot:expr, $($argument:ident)*) => {
        #[unsafe(no_mangle)]
        extern "C" fn $name(syscall: i32, fuel: i64, $($argument: u64),*) -> i64 {
            $slot.with(|occupant| occupant.call(syscall, fuel, [$($argument),*])).unwrap_or(abi::STOP)
        }
    };
}
wasi_call!(first_slot_call, Slot::First, a b c d e f g h i);
wasi_call!(second_slot_call, Slot::Second, a b c d e f g h i);

/// The same for every instance in a slot.
#[derive(Clone)]
struct Imports {
    object: Object,
    /// Present if guests can be suspended.
    launcher: Option<Function>,
}

thread_local! {
    static IMPORTS: [Imports; 2] =
        [Imports::new(Slot::First, "first_slot_call"), Imports::new(Slot::Second, "second_slot_call")];
}

impl Imports {
    fn new(slot: Slot, call: &str) -> Self {
        let call: JsValue = js::get(&wasm_bindgen::exports(), call);
        let launcher = launcher::create().ok();
        let wait = Closure::<dyn Fn() -> Promise>::new(move || {
            turns::wait(slot, |context| {
                slot.with(|occupant| occupant.process.poll_turn(context)).unwrap_or(Poll::Pending)
            })
        });
        let hop = Closure::<dyn Fn(i32) -> Option<Promise>>::new(move |stack| {
            Some(slot.with(|occupant| occupant.stacks.clone())??.hop(stack))
        });
        let (functions, object) = (Object::new(), Object::new());
        let named = [(abi::CALL, call), (abi::WAIT, wait.into_js_value()), (abi::HOP, hop.into_js_value())];
        named.iter().for_each(|(name, function)| _ = Reflect::set(&functions, &(*name).into(), function));
        // Where nothing can be suspended, a guest neither waits nor hops.
        if let Ok(wrapped) = suspending::wrap(&functions) {
            Object::assign(&functions, &wrapped);
        }
        _ = Reflect::set(&object, &abi::MODULE.into(), &functions);
        Self { object, launcher }
    }
}

/// A guest's module, and the extension that goes into it.
#[derive(Clone)]
pub struct Modules {
    pub base: WebAssembly::Module,
    pub extension: Option<WebAssembly::Module>,
}

impl Modules {
    /// The exports of a fresh instance.
    fn instantiate(&self, imports: &Object) -> Result<Object, JsValue> {
        let exports = WebAssembly::Instance::new(&self.base, imports)?.exports();
        if let Some(extension) = &self.extension {
            extend(extension, imports, &exports)?;
        }
        Ok(exports)
    }
}

/// Instantiates a module with the exports of a base, and gives its own.
pub fn extend(extension: &WebAssembly::Module, imports: &Object, base: &Object) -> Result<Object, JsValue> {
    let with_base = Object::assign(&Object::new(), imports);
    Reflect::set(&with_base, &abi::BASE.into(), base)?;
    Ok(WebAssembly::Instance::new(extension, &with_base)?.exports())
}

pub async fn run(modules: &Modules, process: Process, slot: Slot, stride: i32) -> Result<Outcome, Fault> {
    let Imports { object: imports, launcher } = IMPORTS.with(|all| all[slot as usize].clone());
    let can_suspend = launcher.is_some();
    if process.may_block() && !can_suspend {
        return Err(cannot("run interactive programs"));
    }
    poll_fn(|context| process.poll_turn(context)).await;
    let Start { fuel, stack, pages } = match process.start() {
        Ok(start) => start,
        Err(outcome) => return Ok(*outcome),
    };
    let began = js::now();
    let exports = modules.instantiate(&imports);
    let exports = exports.map_err(|error| js::fault(error).context("this browser could not start the program"))?;
    let memory = View::of(js::get(&exports, abi::MEMORY));
    let run: Function = js::get(&exports, abi::RUN);
    let stacks =
        can_suspend.then(|| Stacks::new(js::get(&exports, abi::FLOOR), js::get(&exports, abi::ENTER), stack, stride));
    slot.replace(Some(Occupant {
        process,
        memory,
        stacks: stacks.clone(),
        imports,
        exports: exports.clone(),
        failure: None,
    }))?;

    let running = async {
        let (fuel, stack, pages) = (&fuel.into(), &stack.into(), &pages.into());
        let returned = match &launcher {
            Some(launcher) => launcher.call4(&JsValue::NULL, fuel, stack, pages, &run)?,
            None => run.call3(&JsValue::NULL, fuel, stack, pages)?,
        };
        JsFuture::from(Promise::resolve(&returned)).await
    };
    let result = running.await;
    let Occupant { mut process, mut memory, failure, .. } =
        slot.replace(None)?.ok_or_else(|| Fault::new("the runner lost its guest"))?;
    if let Some(error) = failure {
        return Err(js::fault(error).context("this browser could not load the program's compiled loops"));
    }
    let stop = match result {
        Ok(_) => Stop::Returned,
        Err(error) => stop(stacks.and_then(|stacks| stacks.take_trap()).unwrap_or(error), can_suspend)?,
    };
    let gauges: Array =
        js::get::<Function>(&exports, abi::GAUGES).call0(&JsValue::NULL).map_err(js::fault)?.unchecked_into();
    let gauges: [i64; 4] = std::array::from_fn(|index| gauges.get(index as u32).try_into().unwrap_or_default());
    let outcome = process.finish(stop, gauges.into(), memory.refreshed())?;
    Ok(Outcome { wall: Some(js::since(began)), ..outcome })
}

/// Engines tell traps apart only in words. These cover V8, SpiderMonkey and JavaScriptCore.
const TRAPS: [(&[&str], Stop); 4] = [
    (&["unreachable"], Stop::Unreachable),
    (&["by zero"], Stop::Crashed(Crash::DivisionByZero)),
    (&["unrepresentable", "integer overflow", "invalid conversion", "trunc"], Stop::Crashed(Crash::Overflow)),
    (&["bounds", "null", "signature"], Stop::Crashed(Crash::BadAddress)),
];

fn stop(error: JsValue, can_suspend: bool) -> Result<Stop, Fault> {
    if !error.is_instance_of::<js_sys::Error>() {
        return Ok(Stop::Crashed(Crash::UncaughtException));
    }
    let said = js::message(&error);
    let lower = said.to_lowercase();
    match TRAPS.iter().find(|(phrases, _)| phrases.iter().any(|phrase| lower.contains(phrase))) {
        Some((_, stop)) if error.is_instance_of::<WebAssembly::RuntimeError>() => Ok(*stop),
        _ if lower.contains("stack") || lower.contains("recursion") => {
            Err(if can_suspend { engine_stack_overflow() } else { cannot("recurse this deep") })
        }
        _ => Err(Fault::new(format!("this browser could not finish the run: {said}"))),
    }
}

pub fn engine_stack_overflow() -> Fault {
    Fault::new("this browser ran out of stack before the program reached its limit")
}

fn cannot(what: &str) -> Fault {
    Fault::new(format!(
        "this browser can't {what}, as it lacks JavaScript Promise Integration (on a computer, a current Chrome, Edge \
         or Firefox has it; on an iPhone or iPad, every browser is the same)"
    ))
}

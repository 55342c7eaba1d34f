//! Prints the TypeScript declarations of every type that crosses into JavaScript.

use std::{any::TypeId, collections::BTreeMap};

use jev_cu_core::{
    effect::{Command, Reply},
    gate::Policy,
    http::ServiceError,
    pick::Pick,
    text_model::TextModel,
};
use jev_cu_engine::DriverCall;
use ts_rs::{Config, TS, TypeVisitor};

struct Declarations {
    config: Config,
    seen: Vec<TypeId>,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if self.seen.contains(&TypeId::of::<T>()) {
            return;
        }
        self.seen.push(TypeId::of::<T>());
        if T::output_path().is_some() {
            let declaration = format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&self.config));
            self.by_name.insert(T::ident(&self.config), declaration);
        }
        T::visit_generics(self);
        T::visit_dependencies(self);
    }
}

fn main() {
    let config = Config::new().with_large_int("number");
    let mut declarations = Declarations { config, seen: Vec::new(), by_name: BTreeMap::new() };
    declarations.visit::<(Command, Reply, DriverCall, Pick, Policy, ServiceError, TextModel)>();
    println!("// Generated from the Rust types by `npm run build`.");
    for declaration in declarations.by_name.values() {
        println!("\n{declaration}");
    }
}

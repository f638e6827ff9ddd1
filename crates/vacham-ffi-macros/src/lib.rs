//! The attribute that turns `vacham-ffi`'s safe functions into C functions. It is of no use to any other crate.

use heck::ToSnakeCase;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{
    Attribute, FnArg, GenericArgument, Ident, ImplItem, Item, Pat, PathArguments, PathSegment, ReturnType, Signature,
    Type, parse_quote,
};

/// Gives a function, or each method of an `impl`, a C function that checks its arguments, calls it and catches panics.
///
/// `World::raycast` becomes `vacham_world_raycast`, and `Result<T>` becomes a status and a last argument `T *out`.
/// A function that returns no `Result` is exported as it is, so it must need no checks and must not panic.
///
/// | a Rust argument | in C | refused if |
/// | --- | --- | --- |
/// | `&T`, `&mut T` | a pointer | null or misaligned |
/// | `Option<&T>` | a pointer | misaligned |
/// | `&str`, `Option<&str>` | `const char *` | not UTF-8 |
/// | `&[T]` | a pointer and a count | null with a count |
/// | `Buffer<T>` | a pointer, a capacity and a count to set | null with a capacity |
/// | `Out<T>`, to write a large result in place | `T *out`, as for `Result<T>` | misaligned, or null where nothing changes |
/// | `f32`, `Vec2` | one or two floats | not finite |
/// | an enum | an enum | out of range |
#[proc_macro_attribute]
pub fn export(_: proc_macro::TokenStream, item: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let item = syn::parse_macro_input!(item as Item);
    let wrappers = match &item {
        Item::Fn(function) => wrap(None, &function.attrs, &function.sig),
        Item::Impl(block) => {
            let self_ty = &block.self_ty;
            let owner: Ident = parse_quote!(#self_ty);
            let wrap_method = |item: &ImplItem| match item {
                ImplItem::Fn(method) => Some(wrap(Some(&owner), &method.attrs, &method.sig)),
                _ => None,
            };
            block.items.iter().filter_map(wrap_method).collect()
        }
        _ => quote!(compile_error!("only a function or an `impl` can be exported");),
    };
    quote!(#item #wrappers).into()
}

fn wrap(owner: Option<&Ident>, attributes: &[Attribute], signature: &Signature) -> TokenStream {
    let name = &signature.ident;
    let noun = owner.map(|owner| format_ident!("{}", owner.to_string().to_snake_case()));
    let (symbol, callee) = match &noun {
        Some(noun) => (format_ident!("vacham_{noun}_{name}"), quote!(#owner::#name)),
        None => (format_ident!("vacham_{name}"), quote!(#name)),
    };
    let docs = attributes.iter().filter(|attribute| attribute.path().is_ident("doc"));
    let head = quote!(#(#docs)* #[unsafe(no_mangle)] unsafe extern "C" fn #symbol);

    let (names, types): (Vec<Ident>, Vec<Type>) = (signature.inputs.iter())
        .map(|input| match input {
            FnArg::Receiver(receiver) => {
                let mutability = receiver.mutability;
                (noun.clone().expect("a method has an owner"), parse_quote!(&#mutability #owner))
            }
            FnArg::Typed(typed) => match &*typed.pat {
                Pat::Ident(pattern) => (pattern.ident.clone(), (*typed.ty).clone()),
                _ => panic!("each argument of `{name}` needs a name"),
            },
        })
        .unzip();

    let value = match &signature.output {
        ReturnType::Type(_, returned) if is_named(returned, "Result") => inside(returned, "Result"),
        output => return quote!(#head(#(#names: #types),*) #output { #callee(#(#names),*) }),
    };
    let arguments = names.iter().zip(&types).filter(|(_, ty)| !is_named(ty, "Out"));
    let (mut declared, mut checks): (Vec<_>, Vec<_>) =
        arguments.map(|(name, ty)| Parameter::new(name, ty)).map(|p| (p.declared, p.check)).unzip();
    checks.splice(0..0, refuse_aliases(&names, &types));

    let mut call = quote!(#callee(#(#names),*));
    if value.is_some() {
        call = quote!(#call.map(|value| out.write(value)));
    }
    if let Some(value) = value.or_else(|| inside(types.last()?, "Out")) {
        let changes_something = types.iter().any(|ty| matches!(ty, Type::Reference(r) if r.mutability.is_some()));
        // A new object that nobody is given could never be destroyed.
        let is_required = !changes_something || inside(value, "Box").is_some();
        declared.push(quote!(out: *mut #value));
        checks.push(quote! {
            // SAFETY: the header asks for `out` to be null, or valid for a write.
            let out = unsafe { crate::pointer::Out::new(out, #is_required) }?;
        });
    }
    quote!(#head(#(#declared),*) -> crate::status::Status { crate::status::guard(|| { #(#checks)* #call }) })
}

/// Refuses one object that is given both to change and to read, which Rust's references do not allow.
fn refuse_aliases(names: &[Ident], types: &[Type]) -> Vec<TokenStream> {
    let references = names.iter().zip(types).filter_map(|(name, ty)| match ty {
        Type::Reference(reference) => Some((name, reference.mutability.is_some(), reference.elem.as_ref())),
        _ => None,
    });
    let mut checks = Vec::new();
    for (changed, _, changed_type) in references.clone().filter(|&(_, is_mutable, _)| is_mutable) {
        let is_same_type = |ty: &Type| quote!(#ty).to_string() == quote!(#changed_type).to_string();
        for (other, ..) in references.clone().filter(|&(name, _, ty)| name != changed && is_same_type(ty)) {
            let labels = [changed, other].map(Ident::to_string);
            checks.push(quote!(crate::pointer::distinct([#(#labels),*], #changed, #other)?;));
        }
    }
    checks
}

const NUMBERS: [&str; 5] = ["f32", "u16", "u32", "u64", "usize"];

/// What one Rust argument is in C, and how it is checked.
struct Parameter {
    /// The one or more parameters of the C function.
    declared: TokenStream,
    /// A statement that makes the Rust argument of them, or returns the fault.
    check: TokenStream,
}

impl Parameter {
    fn new(name: &Ident, ty: &Type) -> Self {
        let label = name.to_string();
        let suffixed = |suffix: &str| format_ident!("{name}_{suffix}");
        let (count, capacity) = (suffixed("count"), suffixed("capacity"));
        // SAFETY: each function of `pointer` asks what the header asks of the caller for that kind of argument.
        let trusting =
            |declared, call| Self { declared, check: quote!(let #name = unsafe { crate::pointer::#call }?;) };

        let optional = inside(ty, "Option");
        if let Type::Reference(reference) = optional.unwrap_or(ty) {
            let (declared, read) = match &*reference.elem {
                Type::Slice(slice) => {
                    let item = &slice.elem;
                    return trusting(quote!(#name: *const #item, #count: usize), quote!(slice(#label, #name, #count)));
                }
                text if is_named(text, "str") => (quote!(*const std::ffi::c_char), quote!(text)),
                target if reference.mutability.is_some() => (quote!(*mut #target), quote!(exclusive)),
                target => (quote!(*const #target), quote!(shared)),
            };
            let required = optional.is_none().then(|| quote!(.and_then(|some| crate::pointer::required(#label, some))));
            return trusting(quote!(#name: #declared), quote!(#read(#label, #name)#required));
        }
        if let Some(item) = inside(ty, "Buffer") {
            let declared = quote!(#name: *mut #item, #capacity: usize, #count: *mut usize);
            return trusting(declared, quote!(Buffer::new(#label, #name, #capacity, #count)));
        }

        let plain = |c_type| (quote!(#name: #c_type), quote!(#name));
        let type_name = &last_segment(ty).expect("a type that C can pass").ident;
        let (declared, value) = match type_name.to_string().as_str() {
            // A struct by value is slow in LuaJIT, and takes a detour through memory in wasm.
            "Vec2" => {
                let (x, y) = (suffixed("x"), suffixed("y"));
                (quote!(#x: f32, #y: f32), quote!(crate::geometry::Vec2 { x: #x, y: #y }))
            }
            "ColliderId" => plain(quote!(crate::id::Id)),
            "Layers" => plain(quote!(u32)),
            number if NUMBERS.contains(&number) => plain(quote!(#ty)),
            _ => plain(quote!(crate::value::Raw<#type_name>)),
        };
        Self { declared, check: quote!(let #name: #ty = crate::value::Read::read(#value, #label)?;) }
    }
}

fn last_segment(ty: &Type) -> Option<&PathSegment> {
    if let Type::Path(path) = ty { path.path.segments.last() } else { None }
}

fn is_named(ty: &Type, name: &str) -> bool {
    last_segment(ty).is_some_and(|segment| segment.ident == name)
}

/// The `T` of `wrapper<T>`.
fn inside<'a>(ty: &'a Type, wrapper: &str) -> Option<&'a Type> {
    let segment = last_segment(ty).filter(|segment| segment.ident == wrapper)?;
    let PathArguments::AngleBracketed(arguments) = &segment.arguments else { return None };
    arguments.args.iter().find_map(|argument| if let GenericArgument::Type(ty) = argument { Some(ty) } else { None })
}

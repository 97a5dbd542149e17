//! Finds the entries of a translation that would show a name in braces, in place of its value.

use std::collections::HashMap;

use fluent_syntax::ast::{
    Entry, Expression, InlineExpression as Inline, Pattern, PatternElement, Resource,
};

use super::{is_private, unpaid_twin_of};

/// Fluent gives up on an entry beyond this, as on one that refers to itself.
const MOST_REFERENCES: usize = 100;

pub struct Fault<'a> {
    /// The part of the source that is at fault.
    pub at: &'a str,
    pub cure: String,
}

/// A language's entries, each by its last wording. A term's key starts with its hyphen.
pub struct Entries<'a>(HashMap<String, &'a Entry<&'a str>>);

impl<'a> Entries<'a> {
    pub fn of(files: &[&'a Resource<&'a str>]) -> Self {
        let keyed = files.iter().flat_map(|file| &file.body).filter_map(|entry| match entry {
            Entry::Message(message) => Some((message.id.name.into(), entry)),
            Entry::Term(term) => Some((format!("-{}", term.id.name), entry)),
            _ => None,
        });
        Self(keyed.collect())
    }

    /// The variables that a message uses.
    pub fn variables(&self, key: &str) -> Vec<&'a str> {
        let variable = |part| match part {
            Part::Shown(Inline::VariableReference { id })
            | Part::Selector(Inline::VariableReference { id }) => Some(id.name),
            _ => None,
        };
        let mut names: Vec<_> = self
            .pattern(key, None)
            .map_or(Vec::new(), parts)
            .into_iter()
            .filter_map(variable)
            .collect();
        names.sort();
        names.dedup();
        names
    }

    /// The letters of a message's own text, by which two wordings can be told apart.
    pub fn letters(&self, key: &str) -> String {
        let texts = self.pattern(key, None).into_iter().flat_map(parts).map(|part| match part {
            Part::Text(text) => text,
            Part::Shown(_) | Part::Selector(_) => "",
        });
        texts.flat_map(str::chars).filter(|letter| letter.is_alphabetic()).collect()
    }

    /// The first fault of the message `key`, to which its page gives `variables`.
    pub fn fault(&self, key: &'a str, variables: &[&'a str]) -> Option<Fault<'a>> {
        let Some(pattern) = self.pattern(key, None) else {
            return Some(Fault { at: key, cure: "has no text after its `=`".into() });
        };
        let (mut pending, mut references) = (vec![(pattern, variables.to_vec(), false)], 0);
        while let Some((pattern, given, in_term)) = pending.pop() {
            for part in parts(pattern) {
                let fault = |at, cure| Some(Fault { at, cure });
                let (name, target, attribute, given, in_term) = match part {
                    Part::Text(text) => {
                        match given.iter().find(|name| text.contains(&format!("${name}"))) {
                            Some(name) => {
                                return fault(
                                    text,
                                    format!("has ${name} outside braces; write {{ ${name} }}"),
                                );
                            }
                            None => continue,
                        }
                    }
                    // A term may be used without its arguments, and then takes its default variant.
                    Part::Selector(Inline::VariableReference { .. }) if in_term => continue,
                    Part::Shown(inline) | Part::Selector(inline) => match inline {
                        Inline::VariableReference { id } if !given.contains(&id.name) => {
                            return fault(
                                id.name,
                                format!("has no variable ${}; {}", id.name, offer(&given)),
                            );
                        }
                        Inline::FunctionReference { id, arguments }
                            if id.name != "NUMBER" || arguments.positional.is_empty() =>
                        {
                            return fault(
                                id.name,
                                format!(
                                    "cannot call {}(); the one function is NUMBER($name)",
                                    id.name
                                ),
                            );
                        }
                        Inline::MessageReference { id, attribute } => {
                            (id.name, id.name.to_owned(), attribute, given.clone(), in_term)
                        }
                        Inline::TermReference { id, attribute, arguments } => {
                            let named = arguments.iter().flat_map(|arguments| &arguments.named);
                            let given = named.map(|argument| argument.name.name).collect();
                            (id.name, format!("-{}", id.name), attribute, given, true)
                        }
                        _ => continue,
                    },
                };
                let attribute = attribute.as_ref().map(|attribute| attribute.name);
                // A browser has no private entries, nor those that an entry for credit replaces.
                let is_sent = is_private(key)
                    || !(is_private(&target) || unpaid_twin_of(key) == Some(&target));
                let Some(pattern) = self.pattern(&target, attribute).filter(|_| is_sent) else {
                    let attribute = attribute.map(|name| format!(".{name}")).unwrap_or_default();
                    return fault(
                        name,
                        format!(
                            "refers to `{target}{attribute}`, which its page does not have; define it, or write a variable with its $"
                        ),
                    );
                };
                references += 1;
                if references > MOST_REFERENCES {
                    return fault(key, "refers to itself, or to too many others".into());
                }
                pending.push((pattern, given, in_term));
            }
        }
        None
    }

    fn pattern(&self, key: &str, attribute: Option<&str>) -> Option<&'a Pattern<&'a str>> {
        let (value, attributes) = match *self.0.get(key)? {
            Entry::Message(message) => (message.value.as_ref(), &message.attributes),
            Entry::Term(term) => (Some(&term.value), &term.attributes),
            _ => return None,
        };
        let Some(name) = attribute else { return value };
        attributes.iter().find(|own| own.id.name == name).map(|own| &own.value)
    }
}

fn offer(variables: &[&str]) -> String {
    if variables.is_empty() {
        "remove it".into()
    } else {
        format!("use ${}", variables.join(" or $"))
    }
}

enum Part<'a> {
    Text(&'a str),
    Shown(&'a Inline<&'a str>),
    Selector(&'a Inline<&'a str>),
}

/// All that a pattern holds, in every variant and argument.
fn parts<'a>(pattern: &'a Pattern<&'a str>) -> Vec<Part<'a>> {
    let of_element = |element: &'a PatternElement<&'a str>| match element {
        PatternElement::TextElement { value } => vec![Part::Text(value)],
        PatternElement::Placeable { expression } => expression_parts(expression),
    };
    pattern.elements.iter().flat_map(of_element).collect()
}

fn expression_parts<'a>(expression: &'a Expression<&'a str>) -> Vec<Part<'a>> {
    match expression {
        Expression::Inline(inline) => inline_parts(inline, Part::Shown),
        Expression::Select { selector, variants } => {
            let variants = variants.iter().flat_map(|variant| parts(&variant.value));
            inline_parts(selector, Part::Selector).into_iter().chain(variants).collect()
        }
    }
}

fn inline_parts<'a>(
    inline: &'a Inline<&'a str>,
    part: fn(&'a Inline<&'a str>) -> Part<'a>,
) -> Vec<Part<'a>> {
    match inline {
        Inline::Placeable { expression } => expression_parts(expression),
        Inline::FunctionReference { arguments, .. } => {
            let inner =
                arguments.positional.iter().flat_map(|argument| inline_parts(argument, part));
            [part(inline)].into_iter().chain(inner).collect()
        }
        _ => vec![part(inline)],
    }
}

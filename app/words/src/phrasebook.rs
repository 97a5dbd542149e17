//! Turns Fluent into a page's phrasebook. Whatever no variable decides, Fluent itself works out here.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use deixis_protocol::{Phrasebook, Piece, Variable};
use fluent_syntax::{
    ast::{
        Entry, Expression, InlineExpression as Inline, Pattern, PatternElement, Variant, VariantKey,
    },
    parser,
};

use crate::{DECIMALS, Words};

impl Words {
    /// What browsers are sent, with the Fluent files in `rewordings` laid over it: the phrases that
    /// the page may ask for, and those that they refer to.
    pub fn phrasebook(
        &self,
        rewordings: impl IntoIterator<Item = String>,
        may_ask: fn(&str) -> bool,
    ) -> Phrasebook {
        let mut translation = self.public().clone();
        translation.sources.extend(rewordings);
        let (words, mut phrases) = (Words::new(translation), BTreeMap::<String, _>::new());
        for source in &words.public().sources {
            let file = parser::parse_runtime(source.as_str()).unwrap_or_else(|(kept, _)| kept);
            for entry in &file.body {
                let Entry::Message(message) = entry else { continue };
                let key = message.id.name;
                phrases.extend(
                    message.value.iter().map(|value| (key.to_owned(), words.pieces(value))),
                );
                for own in &message.attributes {
                    phrases.insert(format!("{key}.{}", own.id.name), words.pieces(&own.value));
                }
            }
        }
        let mut wanted = Vec::from_iter(phrases.keys().filter(|key| may_ask(key)).cloned());
        let mut sent = BTreeMap::new();
        while let Some(key) = wanted.pop() {
            if let Some(pieces) = phrases.remove(&key) {
                wanted.extend(references(&pieces));
                sent.insert(key, pieces);
            }
        }
        Phrasebook {
            language: self.language().clone(),
            locale: self.bundle.locales[0].to_string(),
            phrases: sent.into_iter().collect(),
        }
    }

    fn pieces(&self, pattern: &Pattern<&str>) -> Vec<Piece> {
        let of_element = |element: &PatternElement<&str>| match element {
            PatternElement::TextElement { value } => vec![Piece::Text((*value).into())],
            PatternElement::Placeable { expression } => self.placed(expression),
        };
        pattern.elements.iter().flat_map(of_element).collect()
    }

    fn placed(&self, expression: &Expression<&str>) -> Vec<Piece> {
        match expression {
            Expression::Inline(inline) => self.shown(inline),
            Expression::Select { selector, variants } => self.chosen(selector, variants),
        }
    }

    fn shown(&self, inline: &Inline<&str>) -> Vec<Piece> {
        vec![match (inline, variable(inline)) {
            (_, Some(variable)) => Piece::Value(variable),
            (Inline::Placeable { expression }, _) => return self.placed(expression),
            (Inline::MessageReference { id, attribute }, _) => Piece::Phrase(match attribute {
                Some(attribute) => format!("{}.{}", id.name, attribute.name),
                None => id.name.into(),
            }),
            // A term is given only literals, so it always reads the same.
            _ => Piece::Text(self.constant(Expression::Inline(inline.clone()))),
        }]
    }

    fn chosen(&self, selector: &Inline<&str>, variants: &[Variant<&str>]) -> Vec<Piece> {
        let Some(variable) = variable(selector) else {
            let name = self.constant(Expression::Select {
                selector: selector.clone(),
                variants: variants.iter().map(naming_itself).collect(),
            });
            let chosen = variants.iter().find(|variant| name_of(variant) == name);
            return chosen.map_or(Vec::new(), |variant| self.pieces(&variant.value));
        };
        let wording =
            |variant: &Variant<&str>| (name_of(variant).into(), self.pieces(&variant.value));
        let default = variants.iter().position(|variant| variant.default).unwrap_or(0);
        vec![Piece::Choice { variable, wordings: variants.iter().map(wording).collect(), default }]
    }

    fn constant(&self, expression: Expression<&str>) -> String {
        let pattern = Pattern { elements: vec![PatternElement::Placeable { expression }] };
        self.bundle.format_pattern(&pattern, None, &mut Vec::new()).into_owned()
    }
}

fn references(pieces: &[Piece]) -> Vec<String> {
    let of_piece = |piece: &Piece| match piece {
        Piece::Phrase(key) => vec![key.clone()],
        Piece::Choice { wordings, .. } => {
            wordings.iter().flat_map(|(_, pieces)| references(pieces)).collect()
        }
        Piece::Text(_) | Piece::Value(_) => Vec::new(),
    };
    pieces.iter().flat_map(of_piece).collect()
}

/// `$name`, alone or within `NUMBER()`.
fn variable(inline: &Inline<&str>) -> Option<Variable> {
    match inline {
        Inline::VariableReference { id } => {
            Some(Variable { name: id.name.into(), ..Variable::default() })
        }
        Inline::FunctionReference { arguments, .. } => {
            let mut variable = variable(arguments.positional.first()?)?;
            for option in &arguments.named {
                match (option.name.name, &option.value) {
                    ("type", Inline::StringLiteral { value }) => {
                        variable.is_ordinal = *value == "ordinal";
                    }
                    ("minimumFractionDigits", Inline::NumberLiteral { value }) => {
                        let digits = value.parse::<usize>().ok().filter(|it| DECIMALS.contains(it));
                        variable.decimals = digits.unwrap_or(0);
                    }
                    _ => {}
                }
            }
            Some(variable)
        }
        _ => None,
    }
}

fn name_of<'a>(variant: &Variant<&'a str>) -> &'a str {
    match variant.key {
        VariantKey::Identifier { name } | VariantKey::NumberLiteral { value: name } => name,
    }
}

fn naming_itself<'a>(variant: &Variant<&'a str>) -> Variant<&'a str> {
    let elements = vec![PatternElement::TextElement { value: name_of(variant) }];
    Variant { value: Pattern { elements }, ..variant.clone() }
}

//! Reads JSON with the browser's own parser, and so as to need the least of serde's derived code.
//!
//! A struct is offered its fields in order, which needs no code to match their names. So a field can
//! have no alias. An enum's tag is found here, so that serde needs no copy of the object to search.
//! An error holds nothing, so no message is ever worded.

use std::fmt;

use js_sys::{Array, JSON, Object, Reflect};
use serde::{
    Deserializer,
    de::{
        self, DeserializeOwned, DeserializeSeed, EnumAccess, SeqAccess, VariantAccess, Visitor,
        value::StrDeserializer,
    },
    forward_to_deserialize_any,
};
use wasm_bindgen::{JsCast, JsValue};

/// The fields by which the frames' enums name their variants.
const TAGS: [&str; 2] = ["type", "name"];

type Result<T> = std::result::Result<T, Unreadable>;
type Names = &'static [&'static str];

pub fn read<T: DeserializeOwned>(text: &str) -> Option<T> {
    T::deserialize(&Json(JSON::parse(text).ok()?)).ok()
}

/// An object's text, with one field set.
pub fn with_field(object: &str, name: &str, value: &str) -> Option<String> {
    let object = JSON::parse(object).ok()?;
    Reflect::set(&object, &name.into(), &value.into()).ok()?;
    JSON::stringify(&object).ok()?.as_string()
}

struct Json(JsValue);

impl Json {
    fn get(&self, key: &JsValue) -> Self {
        Self(Reflect::get(&self.0, key).unwrap_or_default())
    }

    fn items(&self) -> Result<Items> {
        Ok(Items { list: self.0.dyn_ref::<Array>().ok_or(Unreadable)?.clone(), next: 0 })
    }

    fn fields(&self, names: Names) -> Result<Items> {
        let list = names.iter().map(|&name| self.get(&name.into()).0).collect();
        self.0.is_object().then_some(Items { list, next: 0 }).ok_or(Unreadable)
    }

    /// From `"name"`, `{"type": "name", ...fields}` or `{"name": content}`.
    fn variant(&self) -> Option<(String, Self)> {
        let tag = || TAGS.iter().find_map(|&tag| self.get(&tag.into()).0.as_string());
        if let Some(name) = self.0.as_string().or_else(tag) {
            return Some((name, Self(self.0.clone())));
        }
        let key = Object::keys(Object::try_from(&self.0)?).get(0);
        Some((key.as_string()?, self.get(&key)))
    }

    fn whole(&self) -> Result<i64> {
        let number = self.0.as_f64().ok_or(Unreadable)?;
        Some(number as i64).filter(|&whole| whole as f64 == number).ok_or(Unreadable)
    }
}

macro_rules! whole_numbers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            visitor.visit_i64(self.whole()?)
        }
    )*};
}

impl<'de> Deserializer<'de> for &Json {
    type Error = Unreadable;

    whole_numbers!(deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_i64);

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_bool(self.0.as_bool().ok_or(Unreadable)?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_f64(self.0.as_f64().ok_or(Unreadable)?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_string(self.0.as_string().ok_or(Unreadable)?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.0.is_null_or_undefined() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_seq(self.items()?)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        names: Names,
        visitor: V,
    ) -> Result<V::Value> {
        visitor.visit_seq(self.fields(names)?)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: Names, visitor: V) -> Result<V::Value> {
        visitor.visit_enum(self)
    }

    /// No frame has any other kind of value.
    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value> {
        Err(Unreadable)
    }

    forward_to_deserialize_any! {
        i8 i16 i32 f32 char str bytes byte_buf unit unit_struct newtype_struct tuple_struct map
        identifier ignored_any
    }
}

struct Items {
    list: Array,
    next: u32,
}

impl Items {
    fn take(&mut self) -> Option<Json> {
        self.next += 1;
        (self.next <= self.list.length()).then(|| Json(self.list.get(self.next - 1)))
    }
}

impl<'de> SeqAccess<'de> for Items {
    type Error = Unreadable;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(item) = self.take() else { return Ok(None) };
        match seed.deserialize(&item) {
            // A field that was left out takes its default, if it has one.
            Err(Unreadable) if item.0.is_undefined() => Ok(None),
            read => read.map(Some),
        }
    }
}

impl<'de> EnumAccess<'de> for &Json {
    type Error = Unreadable;
    type Variant = Json;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Json)> {
        let (name, content) = self.variant().ok_or(Unreadable)?;
        Ok((seed.deserialize(StrDeserializer::<Unreadable>::new(&name))?, content))
    }
}

impl<'de> VariantAccess<'de> for Json {
    type Error = Unreadable;

    fn unit_variant(self) -> Result<()> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        seed.deserialize(&self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, names: Names, visitor: V) -> Result<V::Value> {
        self.deserialize_struct("", names, visitor)
    }
}

#[derive(Debug)]
struct Unreadable;

impl de::Error for Unreadable {
    fn custom<T>(_: T) -> Self {
        Self
    }
}

impl std::error::Error for Unreadable {}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("unreadable")
    }
}

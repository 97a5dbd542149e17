//! One ONNX graph with named inputs and outputs.

use std::{fmt::Display, path::PathBuf};

use ort::{
    environment::Environment,
    session::{Session, SessionInputValue},
    value::{Outlet, Tensor},
};

use super::ModelError;
use crate::{
    folder::File,
    runtime::{self, one_line},
};

pub struct Signature {
    pub inputs: &'static [&'static str],
    pub outputs: &'static [&'static str],
}

/// A tensor's shape and its values, row by row.
pub enum Input {
    Floats(Vec<usize>, Vec<f32>),
    Ids(Vec<usize>, Vec<i64>),
}

/// An output with one row for each row of the inputs.
pub struct Rows {
    pub width: usize,
    values: Vec<f32>,
}

impl Rows {
    pub fn row(&self, index: usize) -> &[f32] {
        &self.values[index * self.width..][..self.width]
    }
}

pub struct Graph {
    session: Session,
    path: PathBuf,
    signature: &'static Signature,
}

impl Graph {
    pub fn load(
        environment: &Environment,
        file: &File<ModelError>,
        signature: &'static Signature,
    ) -> Result<Self, ModelError> {
        let session =
            runtime::session(environment, &file.bytes).map_err(|error| file.unfit(error))?;
        let has =
            |outlets: &[Outlet], name: &str| outlets.iter().any(|outlet| outlet.name() == name);
        if let Some(input) =
            session.inputs().iter().find(|input| !signature.inputs.contains(&input.name()))
        {
            let offered = signature.inputs.join(", ");
            let fault = format!("it takes `{}`, but the inputs are {offered}", input.name());
            return Err(file.unfit(fault));
        }
        if let Some(name) = signature.outputs.iter().find(|name| !has(session.outputs(), name)) {
            return Err(file.unfit(format!("it has no output `{name}`")));
        }
        Ok(Self { session, path: file.path.clone(), signature })
    }

    /// For a graph with two outputs.
    pub fn run(&mut self, rows: usize, inputs: Vec<Input>) -> Result<[Rows; 2], ModelError> {
        Ok(self.run_all(rows, inputs)?.try_into().ok().expect("its signature has two outputs"))
    }

    /// `inputs` are in the signature's order. A graph need not take them all.
    pub fn run_all(&mut self, rows: usize, inputs: Vec<Input>) -> Result<Vec<Rows>, ModelError> {
        self.try_run(rows, inputs).map_err(|error| self.unfit(error))
    }

    pub fn unfit(&self, fault: impl Display) -> ModelError {
        ModelError::Unfit { path: self.path.clone(), fault: one_line(fault) }
    }

    fn try_run(&mut self, rows: usize, inputs: Vec<Input>) -> ort::Result<Vec<Rows>> {
        let mut named = Vec::<(&str, SessionInputValue)>::new();
        for (&name, input) in self.signature.inputs.iter().zip(inputs) {
            if self.session.inputs().iter().any(|taken| taken.name() == name) {
                let value = match input {
                    Input::Floats(shape, values) => Tensor::from_array((shape, values))?.into(),
                    Input::Ids(shape, values) => Tensor::from_array((shape, values))?.into(),
                };
                named.push((name, value));
            }
        }
        let outputs = self.session.run(named)?;
        let rows = self.signature.outputs.iter().map(|&name| {
            let (shape, values) = outputs[name].try_extract_tensor::<f32>()?;
            match shape[..] {
                [height, width] if height as usize == rows => {
                    Ok(Rows { width: width as usize, values: values.to_vec() })
                }
                _ => {
                    Err(ort::Error::new(format!("`{name}` has the shape {shape}, not [{rows}, n]")))
                }
            }
        });
        rows.collect()
    }
}

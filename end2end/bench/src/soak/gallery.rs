//! The pictures that a visitor has fetched.

use std::{collections::HashSet, net::SocketAddr, time::Duration};

use anyhow::anyhow;
use tokio::task::spawn_blocking;

use super::visitor::Break;
use crate::{http, protocol::View};

#[derive(Default)]
pub struct Gallery(HashSet<String>);

impl Gallery {
    /// A server that has shown a picture's address must serve it, whenever it was killed.
    pub async fn load(&mut self, server: SocketAddr, view: &View) -> Result<(), Break> {
        for address in view.pictures() {
            if self.0.contains(address) {
                continue;
            }
            let request =
                http::agent(Duration::from_secs(30)).get(format!("http://{server}{address}"));
            let fetched = spawn_blocking(|| request.call()?.body_mut().read_to_string());
            match fetched.await.map_err(|error| Break::Fault(error.into()))? {
                Ok(svg) if svg.ends_with("</svg>") => self.0.insert(address.clone()),
                wrong @ (Ok(_) | Err(ureq::Error::StatusCode(_))) => {
                    return Err(Break::Fault(anyhow!("{address} gave {wrong:?}")));
                }
                Err(error) => return Err(Break::Line(error.into())),
            };
        }
        Ok(())
    }
}

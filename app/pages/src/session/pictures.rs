//! Fetches pictures ahead of their round, and tells the server which rounds can be shown.

use deixis_protocol::{Action, ClientFrame, Company, Phase, Referent, Time, Trace};
use leptos::prelude::*;

use super::{Session, download::Download};
use crate::{browser, reference::Rulebook};

/// A shorter wait needs no word about it.
const MOMENT: Time = 1_000;

#[derive(Default)]
pub struct Pictures {
    /// This round's and the next one's. Holding them keeps them in the browser's memory.
    downloads: Vec<Download>,
    /// The last round that this connection has called ready.
    confirmed: usize,
    /// When the player last had something to look at.
    blank_since: Time,
    /// The key of the message that says what the round waits for.
    awaited: Option<&'static str>,
}

impl Session {
    /// The key of a message about what keeps the referents off the screen. Reactive.
    pub fn awaited(self) -> Option<&'static str> {
        let (now, pictures) = (self.clock.get(), self.pictures.read_value());
        let is_blank = !self.shown.get() && self.screen.read().is_game();
        pictures.awaited.filter(|_| is_blank && now - pictures.blank_since > MOMENT)
    }

    pub fn finish_briefing(self) {
        self.briefed.set(true);
        self.send(&ClientFrame::Action(Action::Briefed));
        self.pictures.write_value().blank_since = browser::now();
    }

    /// Neither confirmation is acknowledged, so a new connection repeats both.
    pub(super) fn confirm_again(self, has_briefing: bool) {
        self.pictures.write_value().confirmed = 0;
        if has_briefing && self.briefed.get_untracked() {
            self.finish_briefing();
        }
    }

    /// Runs after each frame, each download and each tick.
    pub(super) fn prepare(self) {
        let view = self.view.read_untracked();
        let mut pictures = self.pictures.write_value();
        let is_playing = self.screen.read_untracked().is_game();
        let Some(view) = view.as_ref().filter(|view| is_playing && view.summary.is_none()) else {
            pictures.blank_since = browser::now();
            return pictures.downloads.clear();
        };
        // In the order of their places, which says nothing that the screen does not.
        let current = Vec::from_iter(view.referents.iter().filter_map(|referent| match referent {
            Referent::Picture(address) => Some(address),
            Referent::Color(_) => None,
        }));
        let upcoming = Vec::from_iter(&view.upcoming);
        pictures.downloads.retain(|download| {
            current.contains(&&download.address) || upcoming.contains(&&download.address)
        });

        let (is_loaded, has_failed) = pictures.fetch(&current, self);
        // The next round's wait their turn, so that they take none of this one's bandwidth.
        let is_next_loaded = is_loaded && pictures.fetch(&upcoming, self).0;
        for (round, is_ready) in [(view.round, is_loaded), (view.round + 1, is_next_loaded)] {
            let is_due = view.colors.is_none() && round <= view.rounds;
            if is_ready && is_due && round > pictures.confirmed {
                pictures.confirmed = round;
                self.send(&ClientFrame::Action(Action::Loaded { round }));
            }
        }

        let is_preparing = matches!(view.phase, Phase::Preparing { .. });
        pictures.awaited = match (is_loaded, has_failed) {
            _ if view.briefing.is_some() && !self.briefed.get_untracked() => None,
            (true, _) if view.group.is_some() => Some("awaited-group"),
            (true, _) => Some("awaited-partner").filter(|_| view.company() == Company::Partner),
            (false, false) => Some("awaited-pictures"),
            (false, true) if is_preparing => Some("awaited-retry"),
            // After a reload in an open round, whose clock does not stop.
            (false, true) => Some("awaited-retry-open"),
        };
        let is_shown = is_loaded && !is_preparing;
        if is_shown != self.shown.get_untracked() {
            self.shown.set(is_shown);
            pictures.blank_since = browser::now();
            self.trace.set_value(Trace { shown_at: browser::now(), ..Trace::default() });
        }
    }
}

impl Pictures {
    /// Sees to each download. Returns whether all are done, and whether one of the rest has failed.
    fn fetch(&mut self, addresses: &[&String], session: Session) -> (bool, bool) {
        let (mut is_loaded, mut has_failed) = (true, false);
        for &address in addresses {
            let known = self.downloads.iter().position(|download| download.address == *address);
            let index = known.unwrap_or_else(|| {
                self.downloads.push(Download::new(address.clone()));
                self.downloads.len() - 1
            });
            let download = &mut self.downloads[index];
            if !download.advance(move || session.prepare()) {
                is_loaded = false;
                has_failed |= download.has_failed();
            }
        }
        (is_loaded, has_failed)
    }
}

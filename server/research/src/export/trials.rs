//! The table of trials.

use std::io::Write;

use anyhow::ensure;
use deixis_model::{
    corpus::Cells,
    trials::{Layout, Trial, Writer},
};
use deixis_tasks::reference::Reference;

use super::{Account, Export, Format, Selection};

impl Export<'_> {
    /// Gives `take` the rows of each reference game that passes the filters, in turn.
    pub async fn each_games_trials(
        &self,
        mut take: impl FnMut(Vec<Trial>) -> anyhow::Result<()>,
    ) -> anyhow::Result<Account> {
        let mut selection = Selection::new(self, Format::Trials).await?;
        while let Some(game) = selection.next::<Reference>().await? {
            take(game.trials)?;
        }
        Ok(selection.account)
    }

    pub async fn trials(&self, out: impl Write, cells: Cells) -> anyhow::Result<Account> {
        let layout = self.layout().await?;
        let mut writer = Writer::new(out, layout.clone(), cells)?;
        let account = self.each_trial(&layout, |trial| Ok(writer.write(trial)?)).await?;
        writer.finish()?.flush()?;
        Ok(account)
    }

    /// Reads every game, so that the header can come first and yet no row be held.
    pub(super) async fn layout(&self) -> anyhow::Result<Layout> {
        let mut layout = Layout::default();
        let widen = |trials: Vec<Trial>| {
            trials.iter().for_each(|trial| layout.widen(trial));
            Ok(())
        };
        self.each_games_trials(widen).await?;
        Ok(layout)
    }

    pub(super) async fn each_trial(
        &self,
        layout: &Layout,
        mut take: impl FnMut(&Trial) -> anyhow::Result<()>,
    ) -> anyhow::Result<Account> {
        let take = |trials: Vec<Trial>| {
            let mut wider = layout.clone();
            trials.iter().for_each(|trial| wider.widen(trial));
            ensure!(wider == *layout, "a game with new columns has just begun; export again");
            trials.iter().try_for_each(&mut take)
        };
        self.each_games_trials(take).await
    }
}

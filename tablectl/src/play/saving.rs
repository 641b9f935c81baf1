//! Keeping a session's save up to date, and going on from one.

use super::language::tr;
use super::save::{Save, SaveFile, Sitting};
use super::session::{SPECTATOR, Session};
use crate::module::User;
use anyhow::{Result, ensure};

impl Session<'_> {
    /// Writes the save, if the game has one.
    pub fn save(&mut self) -> Result<()> {
        let Some(file) = &self.save_file else { return Ok(()) };
        let sitting = Sitting {
            rules: self.setup.secret_rules().clone(),
            terms: self.setup.terms,
            bots: self.setup.bots.clone(),
            first_balance: self.setup.balance,
            balances: self.table.host().balances.clone(),
            round: self.round,
            seed: self.seed,
            has_clock: self.context.has_clock,
        };
        file.write(&Save { table: self.setup.module.records()?.save(&mut self.table)?, sitting })
    }

    /// The `save` command. A failure is told, and play goes on.
    pub fn save_on_request(&mut self) -> String {
        let is_new = self.save_file.is_none();
        let mut save = || {
            if is_new {
                self.save_file = Some(SaveFile::create_for(&self.setup.info.game)?);
            }
            self.save()
        };
        if let Err(cause) = save() {
            self.save_file.take_if(|_| is_new);
            return tr!(self.context.language, "没有保存：{cause:#}", "Not saved: {cause:#}");
        }
        self.where_saved().unwrap_or_default()
    }

    pub fn where_saved(&self) -> Option<String> {
        let path = self.save_file.as_ref()?.path.clone();
        let path = crate::quoting::command_line([path.into()].into_iter());
        Some(tr!(
            self.context.language,
            "已保存，每一步都会自动保存。继续：tablectl play --load {path}",
            "Saved, as every move will be. To go on: tablectl play --load {path}"
        ))
    }

    /// Puts the table, the balances and each client back as they were saved.
    pub fn restore(&mut self, Save { table, sitting }: &Save) -> Result<()> {
        self.setup.module.records()?.restore(&mut self.table, table.as_bytes())?;
        for (chair, person) in self.people.iter_mut().enumerate() {
            let (status, scene) = self.table.scene_for(User::player(chair))?;
            person.client.take_scene(status, &scene)?;
        }
        let (status, scene) = self.table.scene_for(SPECTATOR)?;
        self.spectator.take_scene(status, &scene)?;

        let (seen, frame) = (self.spectator.view()?["table"].take(), self.table.host());
        ensure!(frame.settlements.is_empty(), "restoring it settled a round");
        // The scenes hold all that was sent before them.
        frame.inbox.clear();
        frame.balances.clone_from(&sitting.balances);
        frame.playing = seen["playing"] == true;
        self.deadline_ms = frame.now_ms + seen["turn_left_ms"].as_u64().unwrap_or(0);
        for (chair, person) in self.people.iter_mut().enumerate() {
            person.autoplay = super::games::has_chair(&seen["autoplay"], chair);
        }
        (self.round, self.seed) = (sitting.round, sitting.seed);
        self.context.has_clock = sitting.has_clock;
        Ok(())
    }
}

//! The client's header, and what the old module's code does with it.

use crate::fork::cpp::{Record, Token, Unit, closing};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

const NUMBER_PREFIXES: [&str; 4] = ["SUB_", "GS_", "GAME_SCENE_", "GAME_STATUS_"];

pub struct Header {
    pub file: Rc<str>,
    pub unit: Unit,
    /// Every name in the old module's table. Empty if that is not in the source.
    mentioned: HashSet<Rc<str>>,
    /// Each number, with a struct that the old module sends or reads under it.
    pairs: Vec<(Rc<str>, Rc<str>)>,
    /// The structs that it takes the size of, and whether it ever subtracts from that.
    is_cut: HashMap<Rc<str>, bool>,
}

impl Header {
    pub fn new(file: Rc<str>, unit: Unit, old_code: &[Rc<[Token]>]) -> Self {
        let (mentioned, pairs, is_cut) = Default::default();
        let mut header = Self { file, unit, mentioned, pairs, is_cut };
        // Its robots may be older than its table.
        let is_table = |code: &&Rc<[Token]>| code.iter().any(|token| token.is("SendTableData"));
        old_code.iter().filter(is_table).for_each(|code| header.learn(code));
        header
    }

    fn learn(&mut self, code: &[Token]) {
        let (mut variables, mut case) = (HashMap::<Rc<str>, Rc<str>>::new(), None);
        for (at, token) in code.iter().enumerate().filter(|it| it.1.is_name()) {
            self.mentioned.insert(token.text.clone());
            let rest = &code[at + 1..];
            let first_name = |tokens: &[Token]| {
                let first = tokens.iter().find(|it| !it.is_any(&["*", "&"]));
                first.filter(|it| it.is_name()).map(|it| it.text.clone())
            };
            let struct_of = |name: Rc<str>| {
                variables.get(&name).cloned().or(self.own_record(&name).map(|_| name))
            };
            if token.is_any(&["case", "default", "switch"]) {
                case = first_name(rest).filter(|_| token.is("case"));
            } else if token.is_any(&["offsetof", "FIELD_OFFSET"]) {
                let cut = rest.get(1..).and_then(first_name).and_then(struct_of);
                self.is_cut.extend(cut.map(|name| (name, true)));
            } else if token.is("sizeof") {
                if let Some(close) = closing(rest, 0).filter(|&close| (2..=3).contains(&close))
                    && let Some(name) = first_name(&rest[1..]).and_then(struct_of)
                {
                    *self.is_cut.entry(name).or_default() |=
                        rest.get(close + 1).is_some_and(|it| it.is("-"));
                }
            } else if self.own_record(&token.text).is_some() {
                self.pairs.extend(case.take().map(|number| (number, token.text.clone())));
                variables.extend(first_name(rest).map(|name| (name, token.text.clone())));
            } else if token.text.starts_with("SUB_") && rest.first().is_some_and(|it| it.is(",")) {
                let sent = first_name(&rest[1..]).and_then(struct_of);
                self.pairs.extend(sent.map(|name| (token.text.clone(), name)));
            }
        }
    }

    fn own_record(&self, name: &str) -> Option<&Record> {
        self.unit.record(name).filter(|record| record.place.file == self.file)
    }

    pub fn has_old_code(&self) -> bool {
        !self.mentioned.is_empty()
    }

    /// Headers keep names that nothing uses any more.
    pub fn is_in_use(&self, name: &str) -> bool {
        !self.has_old_code() || self.mentioned.contains(name)
    }

    pub fn number(&self, name: &str) -> Option<i64> {
        self.unit.number(&self.unit.expand(name))
    }

    /// The sub-commands and statuses that it defines.
    pub fn numbers(&self) -> BTreeSet<&str> {
        let macros = self.unit.macros.all().filter(|it| it.1.file == self.file).map(|it| it.0);
        let is_number = |name: &&str| {
            NUMBER_PREFIXES.iter().any(|it| name.starts_with(it)) && self.number(name).is_some()
        };
        macros.chain(self.names()).filter(is_number).collect()
    }

    pub fn structs(&self) -> BTreeSet<&str> {
        self.names().filter(|name| self.own_record(name).is_some()).collect()
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        let own = self.unit.tokens.iter().filter(|it| it.is_name() && it.place.file == self.file);
        own.map(|token| &*token.text)
    }

    /// Each number that the old module uses, with a struct that goes with it.
    pub fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.pairs.iter().map(|(number, name)| (&**number, &**name))
    }

    /// Whether only the used part of this struct's last array is sent. No header says so.
    pub fn is_cut(&self, name: &str) -> Option<bool> {
        self.is_cut.get(name).copied()
    }
}

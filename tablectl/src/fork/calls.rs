//! Where a method is called, for which kind of room, and what it answers.

use super::cpp::{Function, Kind, Place, Token, Unit, functions};
use std::rc::Rc;

/// How many functions a call is followed back through.
const MAX_CALLERS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum RoomKind {
    Private,
    Match,
}

impl RoomKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Private => "private",
            Self::Match => "match",
        }
    }

    fn named_by(text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        let has = |words: &[&str]| words.iter().any(|word| text.contains(word));
        if has(&["private", "personal", "私人", "约战", "房卡"]) {
            Some(Self::Private)
        } else {
            has(&["match", "比赛"]).then_some(Self::Match)
        }
    }

    fn of(function: &Function<'_>) -> Option<Self> {
        // Only the file and its own folder: the whole platform may be named for its 房卡.
        let path = function.name.place.file.rsplit('/').take(2);
        let names = [Some(function.name), function.class].into_iter().flatten().map(|it| &*it.text);
        names.chain(path).find_map(Self::named_by)
    }
}

pub struct Calls<'a>(Vec<Function<'a>>);

impl<'a> Calls<'a> {
    pub fn new(files: &'a [Rc<[Token]>]) -> Self {
        Self(files.iter().flat_map(|tokens| functions(tokens)).collect())
    }

    fn callers(&self, name: &str) -> impl Iterator<Item = &Function<'a>> {
        self.0.iter().filter(move |function| function.calls(name).next().is_some())
    }

    pub fn places(&self, name: &str) -> Vec<Place> {
        self.0.iter().flat_map(|it| it.calls(name)).map(|token| token.place.clone()).collect()
    }

    /// The literal that the only function of this name returns, if it does nothing else.
    pub fn constant_result(&self, name: &str) -> Option<String> {
        let mut named = self.0.iter().filter(|function| function.name.is(name));
        let body = named.next().filter(|_| named.next().is_none())?.body;
        let [_, word, value, _, end, ..] = &body[body.iter().position(|it| it.is("{"))?..] else {
            return None;
        };
        let is_literal =
            value.kind == Kind::Number || value.is_any(&["true", "false", "TRUE", "FALSE"]);
        (word.is("return") && is_literal && end.is("}")).then(|| value.text.to_string())
    }

    pub fn is_made_on_a_drop(&self, name: &str) -> bool {
        self.callers(name).any(|caller| caller.name.text.to_lowercase().contains("offline"))
    }

    /// The kind that the method is named for, or that all of its callers belong to.
    pub fn room_kind(&self, name: &str) -> Option<RoomKind> {
        self.callers_kind(name, MAX_CALLERS).or_else(|| RoomKind::named_by(name))
    }

    /// Whether no room of another kind can call it.
    pub fn is_confined(&self, name: &str) -> bool {
        self.callers_kind(name, MAX_CALLERS).is_some()
    }

    fn callers_kind(&self, name: &str, steps: usize) -> Option<RoomKind> {
        // A table's method of the same name only passes the call on, and its callers are among these.
        let callers = self.callers(name).filter(|caller| !caller.name.is(name));
        let mut kinds = callers.map(|caller| {
            RoomKind::of(caller)
                .or_else(|| self.callers_kind(&caller.name.text, steps.checked_sub(1)?))
        });
        let first = kinds.next()??;
        kinds.all(|kind| kind == Some(first)).then_some(first)
    }

    /// The room type named for the kind, or else the one for which the frame loads its service.
    pub fn room_type(&self, unit: &Unit, kind: RoomKind) -> Option<u16> {
        let value = |name: &str| u16::try_from(unit.number(&unit.expand(name))?).ok();
        let is_type = |name: &str| name.starts_with("GAME_GENRE_");
        let named =
            unit.macros.all().filter(|it| is_type(it.0) && RoomKind::named_by(it.0) == Some(kind));
        named.filter_map(|it| value(it.0)).reduce(|all, bit| all | bit).or_else(|| {
            self.0.iter().flat_map(|function| function.body.split(|it| it.is(";"))).find_map(
                |statement| {
                    let at = statement.iter().position(|it| is_type(&it.text))?;
                    let loads = statement[at..].iter().any(|it| it.is("CreateInstance"));
                    let service =
                        statement[at..].iter().find_map(|it| RoomKind::named_by(&it.text));
                    value(&statement[at].text).filter(|_| loads && service == Some(kind))
                },
            )
        })
    }
}

//! The score's type, and what a classic frame leaves to its games: the balance and the revenue.

use super::cpp::{Place, Scalar, Token, Unit, functions, spell};
use super::family::Family;
use super::frame::Frame;
use super::options::{self, RevenueUnit};
use super::replaced::Replaced;
use super::revenue::revenue;
use super::tree::Tree;
use anyhow::{Context, Result, bail, ensure};
use std::rc::Rc;

const STOCK_AMOUNTS: [&str; 3] = ["lScore", "lGameGold", "lInsureScore"];

pub struct Money {
    pub score: Scalar,
    pub score_place: Place,
    pub classic: Option<Classic>,
}

pub struct Classic {
    pub balance: Finding<String>,
    pub revenue_unit: Finding<RevenueUnit>,
    pub revenue_min_win: Finding<i32>,
}

/// A value, and the line that shows it, unless an option gave it.
#[derive(Clone)]
pub struct Finding<T> {
    pub value: T,
    pub place: Option<Place>,
}

impl<T> Finding<T> {
    pub fn given(value: T) -> Self {
        Self { value, place: None }
    }
}

pub struct Sources<'a> {
    pub tree: &'a Tree,
    pub frame: &'a Frame,
    pub frame_sources: &'a [Rc<str>],
    pub replaced: Option<&'a Replaced>,
    pub modules: &'a [Rc<str>],
}

impl Money {
    pub fn of(sources: &Sources<'_>, given: &options::Frame) -> Result<Self> {
        let (score, score_place) = score_type(sources.frame)?;
        if sources.frame.family == Family::Modern {
            ensure!(
                given.balance.is_none()
                    && given.revenue.is_none()
                    && given.revenue_min_win.is_none(),
                "--balance, --revenue and --revenue-min-win are for a classic frame. \
                 This one reports balances and reckons revenue itself"
            );
            return Ok(Self { score, score_place, classic: None });
        }
        let balance = balance(sources, given.balance.as_deref())?;
        let (revenue_unit, revenue_min_win) = revenue(sources, given)?;
        Ok(Self {
            score,
            score_place,
            classic: Some(Classic { balance, revenue_unit, revenue_min_win }),
        })
    }
}

fn score_type(Frame { unit, family, header, .. }: &Frame) -> Result<(Scalar, Place)> {
    let methods = unit.methods("ITableFrame");
    let found = match family {
        Family::Classic => methods
            .iter()
            .find(|it| it.name.is("WriteUserScore"))
            .and_then(|it| Some((&it.parameters.get(1)?.kind, &it.name.place))),
        Family::Modern => unit.record("tagScoreInfo").and_then(|record| {
            let field = record.fields.iter().find(|field| field.name.is("lScore"))?;
            Some((&field.kind, &field.name.place))
        }),
    };
    let (kind, place) = found.with_context(|| format!("{header}: tagScoreInfo has no lScore"))?;
    match unit.scalar(kind) {
        Some(score @ (Scalar::Signed(4 | 8) | Scalar::Real(8))) => Ok((score, place.clone())),
        _ => bail!(
            "{place}: a score is a {}, and the adapters keep scores exactly only in a signed \
             32-bit or 64-bit number, or a double. No option settles that",
            spell(kind)
        ),
    }
}

/// The field to which the frame adds a written score.
fn balance(sources: &Sources<'_>, given: Option<&str>) -> Result<Finding<String>> {
    let (tree, unit) = (sources.tree, &sources.frame.unit);
    let record = unit.record("tagUserScore");
    let record = record.with_context(|| format!("{} has no tagUserScore", sources.frame.header))?;
    let is_count = |name: &str| name.ends_with("Count") || name == "lExperience";
    let amounts =
        record.fields.iter().filter(|it| it.dimensions.is_empty() && !is_count(&it.name.text));
    let amounts: Vec<&Token> = amounts.map(|field| &field.name).collect();
    let names = amounts.iter().map(|name| &*name.text).collect::<Vec<_>>().join(", ");
    if let Some(given) = given {
        let is_field = amounts.iter().any(|name| name.is(given));
        ensure!(is_field, "--balance: {} has no {given}, only {names}", record.place);
        return Ok(Finding::given(given.into()));
    }
    let mut changed = Vec::new();
    for file in sources.frame_sources {
        if !tree.mentions(file, &["WriteScore", "tagScoreInfo"])? {
            continue;
        }
        let source =
            Unit::read(tree, &sources.frame.settings.environment(), std::slice::from_ref(file))?;
        for function in functions(&source.tokens).iter().filter(|it| it.name.is("WriteScore")) {
            let additions = function.body.windows(6).filter_map(|window| match window {
                [field, add, _, _, score, _] if add.is("+=") && score.is("lScore") => Some(field),
                _ => None,
            });
            changed.extend(
                additions.filter(|it| amounts.iter().any(|name| name.text == it.text)).cloned(),
            );
        }
    }
    let evidence: Vec<&Token> = if changed.is_empty() { amounts } else { changed.iter().collect() };
    // The stock frame moves lScore, and in gold rooms lGameGold with it.
    let is_stock = evidence.iter().all(|field| field.is_any(&STOCK_AMOUNTS));
    let is_alone =
        !changed.is_empty() && evidence.iter().all(|field| field.text == evidence[0].text);
    let field = evidence.iter().find(|field| is_alone || (is_stock && field.is("lScore")));
    let field = field.with_context(|| {
        format!(
            "{}: the source does not show which one field is a player's balance. \
             Name it with --balance, from {names}",
            changed.first().map_or(&record.place, |field| &field.place)
        )
    })?;
    Ok(Finding { value: field.text.to_string(), place: Some(field.place.clone()) })
}

//! What a classic room's revenue setting means, from the games that apply it.

use super::cpp::{Environment, Kind, Place, Token, Unit, opening};
use super::money::{Finding, Sources};
use super::options::{self, RevenueUnit};
use super::tree::{Tree, folder_of};
use anyhow::{Context, Result, ensure};
use std::rc::Rc;

const REVENUE_FIELD: &str = "wRevenue";
const LEAST_LIKELY_THRESHOLD: i64 = 20;

/// One place where a game works out revenue.
struct Charge {
    place: Place,
    unit: Option<RevenueUnit>,
    min_win: Option<i32>,
}

/// The stock frame only passes the room's figure on, so the replaced game shows best what it means.
pub fn revenue(
    sources: &Sources<'_>,
    given: &options::Frame,
) -> Result<(Finding<RevenueUnit>, Finding<i32>)> {
    let mut charges = match sources.replaced {
        Some(old) => charges_of(sources, &old.file)?,
        None => Vec::new(),
    };
    let is_from_others = charges.is_empty() && given.revenue.is_none();
    if is_from_others {
        let environment = sources.frame.settings.environment();
        charges = charges_among(sources.tree, &environment, sources.frame_sources.iter())?;
        for module in sources.modules {
            charges.extend(charges_of(sources, module)?);
        }
    }
    let option = sources.frame.unit.record("tagGameServiceOption");
    let field = option.and_then(|it| it.fields.iter().find(|field| field.name.is(REVENUE_FIELD)));
    let place = field.map_or(sources.frame.header.to_string(), |it| it.name.place.to_string());
    let why =
        if is_from_others { "There is no revenue code of this game's own to follow. " } else { "" };
    let settle = &format!("{why}Give --revenue percent or --revenue per-mille");
    let unit = match given.revenue {
        Some(unit) => Finding::given(unit),
        None => agreed(&charges, |it| it.unit, "the unit of the room's revenue", settle)?
            .with_context(|| {
                format!(
                    "{place}: nothing in the source shows the unit of {REVENUE_FIELD}. {settle}"
                )
            })?,
    };
    let min_win = match given.revenue_min_win {
        Some(least) => Some(Finding::given(least)),
        None => {
            let settle = "Give it with --revenue-min-win";
            agreed(&charges, |it| it.min_win, "the least win that pays revenue", settle)?
        }
    };
    Ok((unit, min_win.unwrap_or(Finding::given(1))))
}

fn agreed<T: PartialEq>(
    charges: &[Charge],
    value: impl Fn(&Charge) -> Option<T>,
    what: &str,
    settle: &str,
) -> Result<Option<Finding<T>>> {
    let Some(first) = charges.first() else { return Ok(None) };
    for charge in charges {
        let place = &charge.place;
        ensure!(value(charge).is_some(), "{place}: {what} cannot be told from this. {settle}");
        ensure!(
            value(charge) == value(first),
            "{place}: {what} is not as at {}. {settle}",
            first.place
        );
    }
    Ok(value(first).map(|value| Finding { value, place: Some(first.place.clone()) }))
}

fn charges_of(sources: &Sources<'_>, module: &str) -> Result<Vec<Charge>> {
    let own = sources.replaced.filter(|old| *old.file == *module).map(|old| &old.settings);
    let mut environment = own.unwrap_or(&sources.frame.settings).environment();
    environment.within = own.is_none().then(|| folder_of(folder_of(module)).into());
    let files = sources.tree.sources().filter(|file| folder_of(file) == folder_of(module));
    charges_among(sources.tree, &environment, files)
}

fn charges_among<'a>(
    tree: &Tree,
    environment: &Environment,
    files: impl Iterator<Item = &'a Rc<str>>,
) -> Result<Vec<Charge>> {
    let mut charges = Vec::new();
    for file in files {
        if tree.mentions(file, &[REVENUE_FIELD])? {
            charges.extend(charges_in(&Unit::read(tree, environment, std::slice::from_ref(file))?));
        }
    }
    Ok(charges)
}

/// Follows the room's figure through the variables that copy it, to where it is multiplied.
fn charges_in(unit: &Unit) -> Vec<Charge> {
    let (mut charges, mut start) = (Vec::new(), 0);
    let mut copies: Vec<(&str, Option<RevenueUnit>)> = Vec::new();
    for statement in unit.tokens.split_inclusive(|token| token.is_any(&[";", "{", "}"])) {
        start += statement.len();
        let Some(equals) = statement.iter().rposition(|it| it.is_any(&["=", "+=", "-=", "return"]))
        else {
            continue;
        };
        let value = &statement[equals..];
        let source = value.windows(2).find_map(|pair| match pair[0].is_any(&[".", "->"]) {
            true => pair[1].is(REVENUE_FIELD).then_some(None),
            false => copies.iter().rfind(|copy| pair[1].is(copy.0)).map(|copy| copy.1),
        });
        let Some(scaled_before) = source else { continue };
        let revenue_unit = scaled_before.or(scale(unit, value));
        let is_fraction =
            |token: &Token| token.kind == Kind::Number && token.text.starts_with("0.");
        let is_product =
            |near: &[Token]| near[1].is("*") && !is_fraction(&near[0]) && !is_fraction(&near[2]);
        if value.windows(3).any(is_product) {
            let at = start - statement.len() + equals;
            let place = statement[equals].place.clone();
            let min_win = min_win(unit, at).filter(|_| !statement.iter().any(|it| it.is("?")));
            charges.push(Charge { place, unit: revenue_unit, min_win });
        } else if let Some(name) = statement[..equals].last().filter(|it| it.is_name()) {
            copies.push((&name.text, revenue_unit));
        }
    }
    charges
}

/// From a division by 100 or 1000, or a factor of 0.01 or 0.001, if that is the only scaling.
fn scale(unit: &Unit, value: &[Token]) -> Option<RevenueUnit> {
    let real = |token: &Token| {
        let literal = token.text.trim_end_matches(['f', 'F', 'l', 'L']).parse::<f64>().ok();
        let literal = literal.filter(|_| token.kind == Kind::Number);
        literal.or(unit.number(std::slice::from_ref(token)).map(|it| it as f64))
    };
    let divisors = (1..value.len()).filter_map(|at| {
        if value[at - 1].is("/") {
            let is_cast = |it: &&Token| {
                it.is_any(&["(", ")"]) || unit.scalar(std::slice::from_ref(it)).is_some()
            };
            Some(value[at..].iter().find(|it| !is_cast(it)).and_then(real))
        } else {
            real(&value[at]).filter(|&it| it > 0.0 && it < 1.0).map(|it| Some(1.0 / it))
        }
    });
    match divisors.map(|it| it.map(|it| it.round() as i64)).collect::<Vec<_>>()[..] {
        [Some(100)] => Some(RevenueUnit::Percent),
        [Some(1000)] => Some(RevenueUnit::PerMille),
        _ => None,
    }
}

/// From each `if (win >= N)` around the statement at `at`, and each `if (win < N) continue;`
/// before it. With no such test, every win pays.
fn min_win(unit: &Unit, at: usize) -> Option<i32> {
    let mut least = None;
    for (test, skips) in tests_before(&unit.tokens, at)? {
        let Some(operator) = test.iter().position(|it| it.is_any(&["<", "<=", ">", ">="])) else {
            continue;
        };
        let is_amount = |token: &Token| {
            ["score", "win", "gold"].iter().any(|word| token.text.to_lowercase().contains(word))
        };
        let (inclusive, exclusive) = if skips { ("<", "<=") } else { (">=", ">") };
        let (left, operator, right) = (&test[..operator], &test[operator], &test[operator + 1..]);
        let is_threshold = left.iter().any(is_amount) && operator.is_any(&[inclusive, exclusive]);
        let constant = |side: &[Token]| {
            let bare: Vec<_> = side.iter().filter(|it| !it.is_any(&["(", ")"])).cloned().collect();
            unit.number(&bare)
        };
        match constant(right).filter(|_| is_threshold) {
            Some(bound) => least = least.max(bound.checked_add(operator.is(exclusive).into())),
            None if is_threshold && least.is_none() => return None,
            // Too large for a count of chairs or cards, so it may be a threshold in another form.
            None if constant(left).max(constant(right)) >= Some(LEAST_LIKELY_THRESHOLD) => {
                return None;
            }
            None => {}
        }
    }
    least.unwrap_or(1).max(1).try_into().ok()
}

/// The tests that decide whether the statement at `at` runs, the nearest first, and whether each
/// skips it when true.
fn tests_before(tokens: &[Token], at: usize) -> Option<Vec<(&[Token], bool)>> {
    let (mut tests, mut close, mut is_around) = (Vec::new(), at, true);
    while close > 0 {
        close -= 1;
        match &*tokens[close].text {
            ";" => is_around = false,
            "{" => is_around = true,
            "}" => (close, is_around) = (opening(tokens, close)?, false),
            ")" => {
                let open = opening(tokens, close)?;
                let (keyword, block) = (tokens.get(open.checked_sub(1)?)?, &tokens[close + 1..]);
                let is_exit = |it: &Token| it.is_any(&["continue", "return"]);
                let skips = !is_around && block.iter().take(2).any(is_exit);
                let is_loop = keyword.is_any(&["for", "while", "switch"]);
                if keyword.is("if") && (is_around || skips) {
                    let parts = tokens[open + 1..close].split(|it| it.is_any(&["&&", "||"]));
                    tests.extend(parts.map(|test| (test, skips)));
                } else if is_around && block[0].is("{") && !is_loop {
                    // The head of the function.
                    break;
                }
                close = open;
            }
            _ => {}
        }
    }
    Some(tests)
}

//! The verdicts in words.

use super::audit::Verdict;
use crate::columns::columns;
use crate::play::language::{Language, tr};
use indicatif::HumanCount;
use serde_json::Value;

pub fn one_file(verdict: &Verdict, may_grow: bool, language: Language) -> String {
    let (has_passed, rounds) = (verdict.error.is_none(), rounds(&verdict.counts, language));
    let mut lines = vec![match has_passed {
        true if verdict.is_lone => tr!(
            language,
            "{rounds}核对无误：发牌、操作和分数。没有核对它在链中的位置。",
            "{rounds} verified: the deal, the moves and the scores. Its place in the chain was not checked."
        ),
        true => tr!(
            language,
            "{rounds}核对无误：哈希链、发牌、操作和分数。",
            "{rounds} verified: the chain, the deals, the moves and the scores."
        ),
        false => tr!(
            language,
            "文件核对失败。出错之前有 {rounds}无误。",
            "The file FAILED. Up to the fault, {rounds} verified."
        ),
    }];
    lines.extend(remarks(&verdict.counts, language));
    lines.extend(verdict.pinned.filter(|_| has_passed).map(|line| match may_grow {
        true => tr!(language, "第 {line} 行是指定的哈希。", "Line {line} has the pinned hash."),
        false => tr!(language, "文件止于指定的哈希。", "The file ends at the pinned hash."),
    }));
    let hash = verdict.last_hash.as_deref().unwrap_or("?");
    lines.push(match has_passed {
        true => tr!(language, "最后的哈希：{hash}", "Last hash: {hash}"),
        false => tr!(language, "最后一个无误的哈希：{hash}", "Last sound hash: {hash}"),
    });
    lines.join("\n")
}

/// A line for each file, with its last hash, and then their sums.
pub fn many_files(verdicts: &[Verdict], sums: &Value, language: Language) -> String {
    let row = |verdict: &Verdict| {
        let result = match (&verdict.error, &verdict.last_hash) {
            (None, Some(hash)) => hash.clone(),
            _ => tr!(language, "失败", "FAILED"),
        };
        vec![verdict.file.clone(), result, rounds(&verdict.counts, language)]
    };
    let (rounds, files) = (rounds(sums, language), verdicts.len());
    let mut lines = vec![columns(&verdicts.iter().map(row).collect::<Vec<_>>(), 2)];
    lines.push(match sums["error"].is_null() {
        true => tr!(
            language,
            "{rounds}核对无误，共 {files} 个文件：哈希链、发牌、操作和分数。",
            "{rounds} verified in {files} files: the chains, the deals, the moves and the scores."
        ),
        false => tr!(
            language,
            "核对失败。除出错之处外，有 {rounds}无误。",
            "The check FAILED. Apart from the faults, {rounds} verified."
        ),
    });
    lines.extend(remarks(sums, language));
    lines.join("\n")
}

fn rounds(counts: &Value, language: Language) -> String {
    match HumanCount(counts["rounds"].as_u64().unwrap_or(0)) {
        HumanCount(1) => tr!(language, "1 局", "1 round"),
        count => tr!(language, "{count} 局", "{count} rounds"),
    }
}

fn remarks(counts: &Value, language: Language) -> impl Iterator<Item = String> {
    let first = counts["first_broken_promise"].as_str().unwrap_or("?");
    let keys =
        ["promised", "unpromised", "promises_broken", "seeds_chosen", "with_entropy", "voided"];
    keys.into_iter().filter_map(move |key| {
        let count = HumanCount(counts[key].as_u64().filter(|&it| it > 0)?);
        Some(match key {
            "promised" => tr!(
                language,
                "  按上一局承诺的种子发牌：{count}",
                "  Dealt from the seed that the round before had promised: {count}"
            ),
            "unpromised" => tr!(
                language,
                "  文件里没有事先的承诺，如每桌的第一局：{count}",
                "  With no earlier promise in this file, as a table's first round is: {count}"
            ),
            "promises_broken" => tr!(
                language,
                "  警告，顶替了承诺的那一局：{count}，最早是 {first}",
                "  WARNING, played in place of the round that was promised: {count}, first in round {first}"
            ),
            "seeds_chosen" => tr!(
                language,
                "  警告，种子由主机指定，如测试和模拟：{count}",
                "  WARNING, dealt from a seed that the host chose, as tests and simulations do: {count}"
            ),
            "with_entropy" => tr!(language, "  有玩家提供的随机数：{count}", "  With entropy from a player: {count}"),
            _ => tr!(language, "  作废，分数未变：{count}", "  Void, with no score moved: {count}"),
        })
    })
}

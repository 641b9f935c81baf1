//! The command-line host. It reaches a module only through the C interface.

mod check;
mod columns;
mod export;
mod fork;
mod frame;
mod judge;
mod lines;
#[allow(unsafe_code, reason = "the C boundary")]
mod module;
mod output;
mod page;
mod play;
mod progress;
mod quoting;
mod record_file;
mod replay;
mod report;
mod room_files;
mod rounds;
mod rules;
mod serve;
mod setup;
mod sheet;
mod shuffle;
mod simulate;
mod status;
mod verify;
mod wire;

use clap::{Parser, Subcommand};
use module::Module;
use std::path::PathBuf;
use std::process::ExitCode;

/// Plays, simulates and judges the games of a tablesink module.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit status: 0 on success, 1 for a refused input or a failed check, 2 for bad usage."
)]
struct Cli {
    /// The module to load [default: the library beside tablectl, or in ../lib]
    #[arg(long, global = true, value_name = "FILE")]
    module: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play against bots, or with several people at one keyboard
    Play(play::Options),
    /// Play in a browser, alone or over the network
    Serve(serve::Options),
    /// Let bots play many rounds, and report the results by seat
    Simulate(simulate::Options),
    /// Check record files: their chains of hashes, and each round's deal, moves and scores
    Verify(verify::Options),
    /// Find rounds in the records, and list them or show them move by move
    Replay(replay::Options),
    /// Write a round's record, or a page to send to the player who asked about it
    Export(export::Options),
    /// Add up the ledger or the records by day, room, game or user, and look for cheats
    Report(report::Options),
    /// Write raw deals, or test the shuffle statistically
    #[command(subcommand)]
    Shuffle(shuffle::Command),
    /// Answer questions about the rules: a JSON question a line in, an answer a line out
    Judge,
    /// Test a module against the promises of the C interface
    Check(check::Options),
    /// Write a module for your own fork of the frame, from its source
    Fork(Box<fork::Options>),
    /// Print the offsets of a wire's messages, or decode a captured packet
    Wire(wire::Options),
    /// Check a room's rules as the room would, and print those in force as JSON
    Rules(rules::Options),
    /// Show how a server's rooms are, and fail if one needs its operator
    Status(status::Options),
}

fn run(cli: Cli) -> anyhow::Result<()> {
    // A module under test is loaded only in child processes.
    if let Command::Check(options) = &cli.command {
        return check::run(cli.module.as_deref(), options);
    }
    if let Command::Status(options) = &cli.command {
        return status::run(options);
    }
    let module = cli.module.as_deref().map_or_else(Module::find, Module::load)?;
    match cli.command {
        Command::Play(options) => play::run(module, &options),
        Command::Serve(options) => serve::run(module, &options),
        Command::Simulate(options) => simulate::run(module, &options),
        Command::Verify(options) => verify::run(module, &options),
        Command::Replay(options) => replay::run(module, &options),
        Command::Export(options) => export::run(module, &options),
        Command::Report(options) => report::run(module, &options),
        Command::Shuffle(command) => shuffle::run(module, &command),
        Command::Check(_) | Command::Status(_) => unreachable!("it ran above"),
        Command::Fork(options) => fork::run(module, cli.module.as_deref(), &options),
        Command::Judge => judge::run(module),
        Command::Wire(options) => wire::run(module, &options),
        Command::Rules(options) => rules::run(module, &options),
    }
}

fn main() -> ExitCode {
    let Err(error) = run(Cli::parse()) else { return ExitCode::SUCCESS };
    if output::is_closed_pipe(&error) {
        return ExitCode::SUCCESS;
    }
    output::note(&format!("{error:#}"));
    ExitCode::from(if error.is::<setup::BadUsage>() { 2 } else { 1 })
}

//! One call of stemma's library: bridge INPUT [REVISED], with the request as JSON on standard input.
//! The result goes to standard output. Exit code 1 is a refusal, and 2 a fault.
use serde_json::{Value, json};
use std::io::Write;
use stemma::api::{Document, Resolution, ResolveSelectionAction};
use stemma::edit::{BarrierPolicy, EditTransaction, ExpectedMatches, MatchMode, ReplaceTextOptions, ReplaceTextScope};
use stemma::edit_v4::{EditTransactionV4, parse_transaction};
use stemma::runtime::{ErrorCode, ExportOptions, RuntimeError};

struct Failure(i32, String);

impl From<RuntimeError> for Failure {
    fn from(error: RuntimeError) -> Self {
        let is_fault = matches!(error.code, ErrorCode::InternalError | ErrorCode::InvalidSnapshot);
        Failure(if is_fault { 2 } else { 1 }, error.to_string())
    }
}

fn refusal(error: impl std::fmt::Debug) -> Failure {
    Failure(1, format!("{error:?}"))
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

fn open(argument: usize) -> Result<Document, Failure> {
    let path = std::env::args().nth(argument).expect("a path");
    Ok(Document::parse(&std::fs::read(path).expect("a readable file"))?)
}

/// The JSON form of a transaction has no way to replace a phrase, so that is planned here.
fn transaction(document: &Document, request: &Value) -> Result<EditTransaction, Failure> {
    let (given, replace) = (&request["transaction"], &request["replace"]);
    if replace.is_null() {
        return parse_transaction(&given.to_string()).map_err(refusal)?.into_edit_transaction().map_err(refusal);
    }
    let options = ReplaceTextOptions {
        old: text(&replace["old"]),
        new: text(&replace["new"]),
        author: text(&given["revision"]["author"]),
        scope: ReplaceTextScope::SingleBlock(text(&replace["block"]).into()),
        expected: ExpectedMatches::Count(1),
        match_mode: MatchMode::Exact,
        on_barrier_match: BarrierPolicy::Fail,
    };
    let empty: EditTransactionV4 = serde_json::from_value(given.clone()).map_err(refusal)?;
    let steps = stemma::edit::plan_replace_text(&document.snapshot().canonical, &options).map_err(refusal)?.steps;
    Ok(EditTransaction { steps, ..empty.into_edit_transaction().map_err(refusal)? })
}

fn resolution(request: &Value) -> Resolution {
    let accepts = request["decision"] == "accept";
    match serde_json::from_value(request["ids"].clone()) {
        Ok(ids) if accepts => Resolution::Selective { ids, action: ResolveSelectionAction::Accept },
        Ok(ids) => Resolution::Selective { ids, action: ResolveSelectionAction::Reject },
        Err(_) if accepts => Resolution::AcceptAll,
        Err(_) => Resolution::RejectAll,
    }
}

fn answer(request: &Value) -> Result<Vec<u8>, Failure> {
    let document = open(1)?;
    let result = match request["verb"].as_str() {
        Some("read") => return Ok(json!(document.read().blocks).to_string().into_bytes()),
        Some("revisions") => {
            let rows = document.revisions().into_iter().map(|row| {
                json!({"revision_id": row.revision_id, "kind": row.kind.as_str(), "author": row.author, "excerpt": row.excerpt})
            });
            return Ok(Value::from_iter(rows).to_string().into_bytes());
        }
        Some("apply") => document.apply_authored(&transaction(&document, request)?, true)?,
        Some("resolve") => document.project(resolution(request))?,
        Some("compare") => document.diff_as(&open(2)?, &text(&request["author"]))?,
        _ => document,
    };
    Ok(result.serialize(&ExportOptions::default())?)
}

fn main() {
    match serde_json::from_reader(std::io::stdin()).map_err(refusal).and_then(|request: Value| answer(&request)) {
        Ok(bytes) => std::io::stdout().write_all(&bytes).expect("an open pipe"),
        Err(Failure(code, reason)) => {
            eprintln!("{reason}");
            std::process::exit(code)
        }
    }
}

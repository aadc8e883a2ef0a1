//! Joins an operator's advice, the code around the mutant and what the run saw into a test to write.

use super::advice::{Advice, OPERATORS};
use super::case::{Case, Opening};
use super::phrases::{code, is, is_jump, listed};
use super::{Cause, Explanation, conditions, distinct, observed};
use crate::printable;
use mutiny_engine::results::Status;
use mutiny_mutate::outline::{Layer, MemberKind, Statement, root};

pub struct Plan<'a> {
    pub case: Case<'a>,
    pub cause: Cause,
    /// What must hold for its statement to run.
    pub guards: Vec<String>,
    /// What must hold besides, for the change to show.
    pub needs: Vec<String>,
    advice: Advice,
}

impl<'a> Plan<'a> {
    pub fn new(case: Case<'a>) -> Self {
        let verdict = &case.entry.verdict;
        let cause = match &verdict.observed {
            _ if verdict.status == Status::NoCoverage => Cause::Unreached,
            Some(observed) if observed.changes_value => Cause::Unchecked,
            Some(_) => Cause::Untried,
            None => Cause::Unknown,
        };
        let mut guards = conditions::to_run(&case);
        let exit =
            case.site.as_ref().filter(|_| cause == Cause::Unreached).and_then(|site| case.outline.last_exit(site));
        guards.extend(exit.map(|condition| is(condition, false)));
        let advice = Advice::on(&case);
        let needs = distinct([advice.needs.clone(), conditions::to_show(&case, advice.reach)].concat());
        Self { case, cause, guards, needs, advice }
    }

    pub fn explanation(&self) -> Explanation {
        let Self { case, advice, cause, .. } = self;
        let consequence = advice.consequence.clone().unwrap_or_else(|| case.consequence());
        Explanation {
            cause: *cause,
            gap: self.gap(),
            risk: format!("{} could ship: {consequence}.", advice.fault),
            start: self.start(),
            more: format!("docs/survivors.md#{}", printable(&case.entry.mutant.operator)),
        }
    }

    /// Why no test may be able to notice it.
    pub fn doubt(&self) -> Option<&str> {
        self.advice.doubt.as_deref()
    }

    /// It needs one exact value, as at a boundary.
    pub fn is_about_a_limit(&self) -> bool {
        self.advice.lacking.is_some()
    }

    /// How much it asks of a test: the conditions, and then the hints.
    pub fn demands(&self) -> (usize, usize) {
        (self.guards.len() + self.needs.len() - usize::from(self.needs_only_an_answer()), self.advice.hints.len())
    }

    /// Any test will do in which the statement's whole condition gives one answer.
    pub fn needs_only_an_answer(&self) -> bool {
        let is_forced = matches!(self.case.entry.mutant.operator.as_str(), "condition" | "return-value");
        is_forced && self.needs.len() == 1 && self.case.around().is_empty() && self.advice.truth.is_some()
    }

    pub fn operator_points(&self) -> i32 {
        OPERATORS.iter().find(|(name, ..)| *name == self.case.entry.mutant.operator).map_or(0, |(.., points)| *points)
    }

    /// The same for two mutants when one assertion could serve both.
    pub fn check_key(&self) -> String {
        match self.case.entry.mutant.operator.as_str() {
            "duplicate" | "await" | "deferred" => self.check(),
            _ => self.case.visible(self.case.effect.as_ref()),
        }
    }

    fn gap(&self) -> String {
        let Self { case, advice, .. } = self;
        let seen = case.entry.verdict.observed.as_ref().and_then(|it| observed::seen(it, advice.lacking.as_deref()));
        let seen = seen.map(|seen| seen + " ").unwrap_or_default();
        let [old, new] = case.both_forms();
        let forced = case.replacement.parse::<bool>().ok().filter(|_| case.entry.mutant.operator == "condition");
        match self.cause {
            Cause::Unreached if case.is_declaration() || case.constant.is_some() => {
                format!("No test runs code that uses {}.", code(&case.entry.mutant.scope))
            }
            Cause::Unreached => format!("No test runs {} in {}.", code(case.line()), case.subject()),
            Cause::Untried => match forced {
                Some(always) => format!("{seen}No test gave it a value that makes {old} {}.", !always),
                None => format!("{seen}No test gave it a value that tells {old} from {new}."),
            },
            Cause::Unchecked => {
                let visible = case.visible(case.effect.as_ref()).replace(" afterwards", "");
                let change = match forced {
                    Some(always) => format!("{old} was {} at times", !always),
                    None => format!("{new} gave a different answer from {old}"),
                };
                format!("{seen}So {change}, and no test checked the difference in {visible}.")
            }
            Cause::Unknown => advice.gap.clone(),
        }
    }

    pub fn start(&self) -> String {
        let mut conditions = distinct([&self.guards[..], &self.needs, &self.advice.hints].concat());
        if conditions.is_empty() {
            conditions.extend(conditions::to_loop(&self.case));
        } else if self.statement_truth().is_some() && self.case.block().last().is_some_and(|last| is_jump(last)) {
            conditions.push("the code below would give another result".into());
        }
        let circumstances =
            if conditions.is_empty() { String::new() } else { format!(" where {}", listed(&conditions)) };
        let mut start = format!("{}{circumstances}. {}", self.opening(), self.expectation());
        if let Some(constant) = self.case.constant {
            start += &format!(" Write the values out in the test: do not take them from {}.", code(&constant.name));
        }
        if let Some(doubt) = self.doubt() {
            start += &format!(" There may be no such test, because {doubt}. If so, ignore this mutant.");
        }
        start
    }

    fn opening(&self) -> String {
        let case = &self.case;
        let class = case.member().and_then(|member| member.class()).or(case.outline.class_name.as_deref());
        let (subject, instance) = (case.subject(), class.map_or("instance".into(), code));
        match case.opening() {
            Opening::Call => format!("Call {subject}{}", self.public_caller().unwrap_or_default()),
            Opening::New => format!("Make a new {instance}"),
            Opening::AddToTree => format!("Add a new {instance} to the tree"),
            Opening::Set => format!("Set {subject} to a new value"),
            Opening::Read => format!("Read {subject}"),
        }
    }

    fn public_caller(&self) -> Option<String> {
        let member = self.case.member().filter(|member| member.short_name().starts_with('_'))?;
        let mut users = self.case.outline.users_of(member);
        let caller = users.find(|user| user.kind == MemberKind::Function && !user.short_name().starts_with('_'))?;
        Some(format!(" (directly, or through {})", code(format!("{}()", caller.name))))
    }

    fn check(&self) -> String {
        self.advice.check.clone().unwrap_or_else(|| self.case.visible(self.case.effect.as_ref()))
    }

    fn expectation(&self) -> String {
        if let Some(answer) = self.answer() {
            return format!("Check that it returns `{answer}`.");
        }
        let is_branch = matches!(
            self.case.statement(),
            Statement::If { .. } | Statement::Elif { .. } | Statement::While { .. } | Statement::Arm { .. }
        );
        let block = self.case.block();
        let telling = block.last().filter(|last| is_jump(last)).or(block.first()).filter(|_| is_branch);
        let Some((&telling, runs)) = telling.zip(self.statement_truth()) else {
            return format!("Check {}.", self.check());
        };
        let (does, does_not) = match telling {
            "continue" => ("skip that turn of the loop".into(), "not skip that turn of the loop".into()),
            "return" => ("stop there".into(), "not stop there".into()),
            _ if is_brief(telling) => (format!("run {}", code(telling)), format!("skip {}", code(telling))),
            _ => ("take that branch".into(), "skip that branch".into()),
        };
        format!("It should {}: check {}.", if runs { does } else { does_not }, self.check())
    }

    /// What the function returns once the needs hold, where that is a condition.
    pub fn answer(&self) -> Option<bool> {
        let Statement::Return { value } = self.case.statement() else { return None };
        self.statement_truth().filter(|_| !self.case.is_in_lambda() && !value.starts_with('['))
    }

    /// The value of the statement's whole condition, once the needs hold.
    pub fn statement_truth(&self) -> Option<bool> {
        let mut outer = self.case.around().iter().skip(self.advice.reach);
        outer.try_fold(self.advice.truth?, |truth, layer| match layer {
            Layer::Operation(operation) if matches!(operation.operator.as_str(), "not" | "!") => Some(!truth),
            Layer::Operation(operation) => conditions::connective(&operation.operator).map(|_| truth),
            _ => None,
        })
    }
}

/// A whole statement that says at a glance what its block is for.
fn is_brief(code: &str) -> bool {
    code.len() <= 50 && !matches!(root(code), "if" | "for" | "while" | "match" | "var" | "pass")
}

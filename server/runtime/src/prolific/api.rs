//! The calls that the dashboard makes, in Prolific's own shapes.

use deixis_engine::money::Money;
use reqwest::Method;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Value, json};

use super::{
    Fault, Prolific,
    request::{each, read},
};

/// Workspaces and projects may be paged by this instead.
const MANY: [(&str, &str); 1] = [("limit", "200")];
const COMPLETED: &str = "COMPLETED";

pub struct Project {
    pub id: String,
    /// With its workspace's.
    pub title: String,
    pub workspace: String,
    pub currency: String,
}

/// A study that is yet to be created.
#[derive(Serialize)]
pub struct Draft {
    pub project: String,
    pub name: String,
    /// By which it is found again, if the answer is lost.
    pub internal_name: String,
    /// HTML.
    pub description: String,
    pub external_study_url: String,
    pub is_external_study_url_secure: bool,
    pub total_available_places: u32,
    /// In minutes, like the next.
    pub estimated_completion_time: u32,
    pub maximum_allowed_time: u32,
    pub reward: Money,
    pub completion_codes: Vec<Code>,
    /// At 0, everybody who is eligible sees it at once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub naivety_distribution_rate: Option<u8>,
}

#[derive(PartialEq, Serialize)]
pub struct Code {
    pub code: String,
    code_type: &'static str,
    actions: [Value; 1],
}

impl Code {
    /// It pays nothing by itself, since a code can be passed around.
    pub fn for_review(code: String) -> Self {
        Self { code, code_type: COMPLETED, actions: [json!({ "action": "MANUALLY_REVIEW" })] }
    }

    pub fn for_return(code: String, reason: &str) -> Self {
        Self {
            code,
            code_type: "OTHER",
            actions: [json!({ "action": "REQUEST_RETURN", "return_reason": reason })],
        }
    }
}

/// A study as Prolific has it.
#[derive(Deserialize)]
pub struct Posting {
    pub name: String,
    #[serde(rename = "status")]
    pub stage: Stage,
    #[serde(deserialize_with = "cents")]
    pub reward: Money,
    #[serde(rename = "total_available_places")]
    pub places: u32,
    #[serde(rename = "estimated_completion_time")]
    pub minutes: f64,
    pub external_study_url: String,
    is_external_study_url_secure: Option<bool>,
    completion_codes: Vec<Value>,
}

impl Posting {
    /// For the same purpose: a completion must not get the code that asks for a return.
    pub fn has_code(&self, code: &Code) -> bool {
        self.completion_codes.iter().any(|known| {
            known["code"] == code.code
                && (known["code_type"] == COMPLETED) == (code.code_type == COMPLETED)
        })
    }

    pub fn signs_links(&self) -> bool {
        self.is_external_study_url_secure == Some(true)
    }
}

/// A study's status.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all(serialize = "snake_case", deserialize = "UPPERCASE"))]
pub enum Stage {
    Unpublished,
    Scheduled,
    Publishing,
    Active,
    Paused,
    #[serde(rename(deserialize = "AWAITING REVIEW"))]
    AwaitingReview,
    Completed,
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Transition {
    Publish,
    Pause,
    Start,
}

#[derive(Deserialize)]
pub struct Submission {
    pub id: String,
    pub participant_id: String,
    pub status: Status,
    /// When.
    pub return_requested: Option<String>,
}

/// A submission's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all(serialize = "snake_case", deserialize = "UPPERCASE"))]
pub enum Status {
    Reserved,
    Active,
    #[serde(rename(deserialize = "AWAITING REVIEW"))]
    AwaitingReview,
    Approved,
    #[serde(rename(deserialize = "PARTIALLY APPROVED"))]
    PartiallyApproved,
    Rejected,
    Returned,
    #[serde(rename(deserialize = "SCREENED OUT"))]
    ScreenedOut,
    #[serde(rename(deserialize = "TIMED-OUT"))]
    TimedOut,
    #[serde(other)]
    Unknown,
}

/// Bonuses that are set up, and not yet paid.
#[derive(Deserialize)]
pub struct Batch {
    pub id: String,
    /// With fees and VAT.
    #[serde(rename = "total_amount", deserialize_with = "cents")]
    pub cost: Money,
}

#[derive(Deserialize)]
struct Cents(#[serde(deserialize_with = "cents")] Money);

/// Prolific writes them as floats.
fn cents<'de, D: Deserializer<'de>>(from: D) -> Result<Money, D::Error> {
    Ok(Money(f64::deserialize(from)?.round() as i64))
}

#[derive(Deserialize)]
struct Titled {
    id: String,
    title: String,
}

#[derive(Deserialize)]
struct Balance {
    currency_code: String,
    available_balance: Cents,
}

impl Prolific {
    pub async fn projects(&self) -> Result<Vec<Project>, Fault> {
        let mut all = Vec::new();
        for workspace in self.list::<Titled>(&["workspaces"], &MANY).await? {
            let currency = self.funds(&workspace.id).await?.currency_code;
            for Titled { id, title } in
                self.list(&["workspaces", &workspace.id, "projects"], &MANY).await?
            {
                let title = format!("{}: {title}", workspace.title);
                all.push(Project {
                    id,
                    title,
                    workspace: workspace.id.clone(),
                    currency: currency.clone(),
                });
            }
        }
        Ok(all)
    }

    pub async fn balance(&self, workspace: &str) -> Result<Money, Fault> {
        Ok(self.funds(workspace).await?.available_balance.0)
    }

    async fn funds(&self, workspace: &str) -> Result<Balance, Fault> {
        self.get(self.address(&["workspaces", workspace, "balance"], &[])).await
    }

    /// With fees and VAT.
    pub async fn cost(&self, reward: Money, places: u32) -> Result<Money, Fault> {
        let asked = json!({ "reward": reward, "total_available_places": places });
        let answer = self.post(&["study-cost-calculator"], asked).await?;
        read(answer["total_cost"].clone()).map(|Cents(cost)| cost)
    }

    /// Returns its id. A draft that an earlier attempt left is taken up, and not made again.
    pub async fn create(&self, draft: &Draft) -> Result<String, Fault> {
        if let Some(id) = self.find(draft).await? {
            return Ok(id);
        }
        let mut body = json!(draft);
        body["prolific_id_option"] = "url_parameters".into();
        match self.post(&["studies"], body).await.and_then(|study| read(study["id"].clone())) {
            Err(fault) if fault.may_have_acted() => self.find(draft).await?.ok_or(fault),
            created => created,
        }
    }

    async fn find(&self, draft: &Draft) -> Result<Option<String>, Fault> {
        let studies: Vec<Value> = self.list(&["projects", &draft.project, "studies"], &[]).await?;
        let is_it = |study: &&Value| {
            study["internal_name"] == draft.internal_name && study["status"] == "UNPUBLISHED"
        };
        studies.iter().find(is_it).map(|study| read(study["id"].clone())).transpose()
    }

    pub async fn posting(&self, study: &str) -> Result<Posting, Fault> {
        self.get(self.address(&["studies", study], &[])).await
    }

    /// Prolific deletes only a draft.
    pub async fn delete(&self, study: &str) -> Result<(), Fault> {
        self.send(Method::DELETE, self.address(&["studies", study], &[]), None).await.map(drop)
    }

    pub async fn transition(&self, study: &str, action: Transition) -> Result<(), Fault> {
        self.post(&["studies", study, "transition"], json!({ "action": action })).await.map(drop)
    }

    pub async fn set_places(&self, study: &str, total: u32) -> Result<(), Fault> {
        let change = json!({ "total_available_places": total });
        self.send(Method::PATCH, self.address(&["studies", study], &[]), Some(change))
            .await
            .map(drop)
    }

    /// Oldest first, so that an arrival moves nobody to another page.
    pub async fn submissions(&self, study: &str) -> Result<Vec<Submission>, Fault> {
        self.list(&["submissions"], &[("study", study), ("ordering", "started_at")]).await
    }

    /// One by one, since only that call is documented as safe to repeat.
    pub async fn approve(&self, submissions: &[String]) -> Result<(), Fault> {
        self.post_each(submissions, "transition", json!({ "action": "APPROVE" })).await
    }

    pub async fn request_returns(&self, submissions: &[String], reason: &str) -> Result<(), Fault> {
        self.post_each(submissions, "request-return", json!({ "request_return_reasons": [reason] }))
            .await
    }

    async fn post_each(
        &self,
        submissions: &[String],
        call: &str,
        body: Value,
    ) -> Result<(), Fault> {
        let mut calls = Vec::new();
        for id in submissions {
            let url = self.address(&["submissions", id, call], &[]);
            calls.push(self.send(Method::POST, url, Some(body.clone())));
        }
        each(calls).await.map(drop)
    }

    /// For each submission, the bonuses that have been paid on it.
    pub async fn bonuses_paid(&self, submissions: &[String]) -> Result<Vec<Vec<Money>>, Fault> {
        #[derive(Deserialize)]
        struct Detail {
            /// Required: were its absence read as "none", a bonus could be paid twice.
            bonus_payments: Vec<Cents>,
        }
        let mut calls = Vec::new();
        for id in submissions {
            calls.push(self.get::<Detail>(self.address(&["submissions", id], &[])));
        }
        let amounts =
            |detail: Detail| detail.bonus_payments.into_iter().map(|paid| paid.0).collect();
        Ok(each(calls).await?.into_iter().map(amounts).collect())
    }

    /// It pays nothing. Here alone, Prolific takes pounds or dollars and not cents.
    pub async fn set_up_bonuses(
        &self,
        study: &str,
        amounts: &[(&str, Money)],
    ) -> Result<Batch, Fault> {
        let lines = Vec::from_iter(amounts.iter().map(|(id, amount)| format!("{id},{amount}")));
        let asked = json!({ "study_id": study, "csv_bonuses": lines.join("\n") });
        read(self.post(&["submissions", "bonus-payments"], asked).await?)
    }

    /// A second call pays everybody again.
    pub async fn pay(&self, batch: &str) -> Result<(), Fault> {
        self.post(&["bulk-bonus-payments", batch, "pay"], json!({})).await.map(drop)
    }
}

use std::{fmt, iter::Sum, ops::Add, str::FromStr};

use deixis_model::Language;
use icu_decimal::{DecimalFormatter, input::Decimal};
use icu_locale_core::Locale;
use iso_currency::Currency;
use serde::{Deserialize, Serialize};

/// Hundredths of a study's currency.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Money(pub i64);

impl Money {
    /// Rounds up, in the participant's favour.
    pub fn times(self, numerator: u64, denominator: u64) -> Self {
        Self((self.0 as u64 * numerator).div_ceil(denominator) as i64)
    }

    /// Rounds up to what can be paid: the yen, for one, has no fractions.
    pub fn rounded_for(self, currency: &str) -> Self {
        let unit = if has_fractions(currency) { 1 } else { 100 };
        Self((self.0 as u64).next_multiple_of(unit) as i64)
    }

    /// As readers of `language` write it. The code stands for the sign, which many currencies share.
    pub fn in_currency(self, currency: &str, language: &Language) -> String {
        let locale = language.as_str().parse().unwrap_or(Locale::UNKNOWN);
        let formatter = DecimalFormatter::try_new(locale.into(), Default::default())
            .expect("every locale falls back to the root's data");
        format!("{} {currency}", formatter.format(&self.decimal(currency)))
    }

    /// For the researcher.
    pub fn in_english(self, currency: &str) -> String {
        self.in_currency(currency, &Language::english())
    }

    /// Displays as a platform reads it: with a point, and no grouping.
    pub fn decimal(self, currency: &str) -> Decimal {
        let mut decimal = Decimal::from(self.rounded_for(currency).0);
        decimal.multiply_pow10(-2);
        decimal.absolute.trim_start();
        if !has_fractions(currency) {
            decimal.absolute.trim_end();
        }
        decimal
    }
}

fn has_fractions(currency: &str) -> bool {
    Currency::from_code(currency).and_then(Currency::exponent) != Some(0)
}

impl FromStr for Money {
    type Err = ();

    /// Takes `2`, `2.5` or `2.50`, below a million.
    fn from_str(text: &str) -> Result<Self, ()> {
        let (whole, part) = text.trim().split_once('.').unwrap_or((text.trim(), ""));
        let digits = format!("{whole}{part:0<2}");
        let sound = (1..=6).contains(&whole.len())
            && part.len() <= 2
            && digits.bytes().all(|b| b.is_ascii_digit());
        digits.parse().ok().filter(|_| sound).map(Self).ok_or(())
    }
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{:02}", self.0 / 100, self.0 % 100)
    }
}

impl Add for Money {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sum for Money {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self(0), Add::add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_follow_their_currency_and_language() {
        for (hundredths, currency, language, expected) in [
            (210, "USD", "en", "2.10 USD"),
            (0, "GBP", "en", "0.00 GBP"),
            (7, "CNY", "zh", "0.07 CNY"),
            (210, "EUR", "fr", "2,10 EUR"),
            (16_667, "JPY", "en", "167 JPY"),
            (0, "JPY", "ja", "0 JPY"),
            (1_200_000, "KRW", "ko", "12,000 KRW"),
            (123_450, "EUR", "de", "1.234,50 EUR"),
            (150, "PTS", "en", "1.50 PTS"),
        ] {
            assert_eq!(
                Money(hundredths).in_currency(currency, &language.parse().unwrap()),
                expected
            );
        }
        assert_eq!(Money(1_200_000).decimal("KRW").to_string(), "12000");
    }

    #[test]
    fn amounts_are_read_exactly_or_not_at_all() {
        assert_eq!(
            ["2", "2.5", "0.07", "1.15"].map(|text| text.parse()),
            [200, 250, 7, 115].map(|n| Ok(Money(n)))
        );
        for text in ["", ".", "-1", "+1", "1.005", "1,50", "$2", "1e3", "1000000"] {
            assert_eq!(text.parse::<Money>(), Err(()), "{text}");
        }
        assert!((0..2000).all(|n| Money(n).to_string().parse() == Ok(Money(n))));
    }
}

use palette::{FromColor, Hsl, Lab, Srgb, color_difference::Ciede2000};
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

/// A colour in HSL: hue in degrees, saturation and lightness in percent. In JSON, `[h, s, l]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "[u16; 3]", into = "[u16; 3]")]
pub struct Colour {
    hue: u16,
    saturation: u16,
    lightness: u16,
}

#[derive(Debug, thiserror::Error)]
#[error("a colour is [h, s, l] in whole numbers, with h from 0 to 360 and s and l from 0 to 100")]
pub struct BadColour;

impl Colour {
    /// The one lightness of the published game.
    pub const GAME_LIGHTNESS: u16 = 50;

    pub fn new(hue: u16, saturation: u16, lightness: u16) -> Result<Self, BadColour> {
        if hue > 360 || saturation > 100 || lightness > 100 {
            return Err(BadColour);
        }
        Ok(Self { hue: hue % 360, saturation, lightness })
    }

    /// From whole numbers that are written as Python and R may write them, such as `120.0`.
    #[cfg(feature = "native")]
    pub fn from_floats(hsl: [f64; 3]) -> Result<Self, BadColour> {
        let [hue, saturation, lightness] =
            hsl.map(|part| crate::typed::exact(part).ok_or(BadColour));
        Self::new(hue?, saturation?, lightness?)
    }

    /// A colour drawn as the published game draws them.
    pub fn random(rng: &mut impl Rng) -> Self {
        Self {
            hue: rng.random_range(0..360),
            saturation: rng.random_range(0..100),
            lightness: Self::GAME_LIGHTNESS,
        }
    }

    pub fn hsl(self) -> [u16; 3] {
        [self.hue, self.saturation, self.lightness]
    }

    /// The nearest colour to `#rrggbb`.
    pub fn from_hex(hex: &str) -> Option<Self> {
        // `palette` cuts the text by bytes, and would panic inside a character.
        let hex = Some(hex).filter(|hex| hex.is_ascii())?;
        let hsl = Hsl::from_color(hex.parse::<Srgb<u8>>().ok()?.into_format::<f32>());
        let [hue, saturation, lightness] =
            [hsl.hue.into_positive_degrees(), 100.0 * hsl.saturation, 100.0 * hsl.lightness]
                .map(|part| part.round() as u16);
        Self::new(hue, saturation, lightness).ok()
    }

    pub fn hex(self) -> String {
        format!("#{:x}", self.srgb().into_format::<u8>())
    }

    /// CIEDE2000, in sRGB under D65.
    pub fn distance(self, other: Self) -> f32 {
        self.lab().difference(other.lab())
    }

    /// CIE L*, from 0 to 100. Unlike HSL's lightness, it is far higher for yellow than for blue.
    pub fn perceived_lightness(self) -> f32 {
        self.lab().l
    }

    /// L*, a* and b*, for work in which plain distance is near enough.
    #[cfg(feature = "native")]
    pub(crate) fn coordinates(self) -> [f32; 3] {
        self.lab().into()
    }

    fn lab(self) -> Lab {
        Lab::from_color(self.srgb())
    }

    fn srgb(self) -> Srgb {
        let [hue, saturation, lightness] = self.hsl().map(f32::from);
        let hsl = Hsl::new_srgb(hue, saturation / 100.0, lightness / 100.0);
        Srgb::from_color(hsl)
    }
}

impl TryFrom<[u16; 3]> for Colour {
    type Error = BadColour;

    fn try_from([hue, saturation, lightness]: [u16; 3]) -> Result<Self, BadColour> {
        Self::new(hue, saturation, lightness)
    }
}

impl From<Colour> for [u16; 3] {
    fn from(colour: Colour) -> Self {
        colour.hsl()
    }
}

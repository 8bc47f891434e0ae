//! Large numbers, as people write and read them.

const ADVICE: &str = "write a whole number such as 100, 1e6 or 2^30";

/// A number with its thousands marked: 1,103.
pub fn with_commas(number: impl Into<u128>) -> String {
    let number = number.into();
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", with_commas(thousands), number % 1000),
    }
}

/// As [`with_commas`] where that takes at most `width` characters, and otherwise rounded to fit:
/// 12k, 1.2M or 1.23e15.
pub fn shortened(number: impl Into<u128>, width: usize) -> String {
    let number = number.into();
    let full = with_commas(number);
    if full.len() <= width {
        return full;
    }
    let size = number as f64;
    let in_units = |unit: f64, name: &str| {
        let to_one_decimal = (size / unit * 10.0).round() / 10.0;
        format!("{to_one_decimal}{name}")
    };
    // Each limit is the number that would round up to a thousand of its unit.
    match size {
        ..999_950.0 => in_units(1e3, "k"),
        ..999_950_000.0 => in_units(1e6, "M"),
        _ => {
            let decimals = width.saturating_sub("1.e15".len()).clamp(1, 4);
            format!("{size:.decimals$e}")
        }
    }
}

/// "1 cell", or "1,103 cells".
pub fn counted(number: impl Into<u128>, thing: &str) -> String {
    const WIDEST: usize = "18,446,744,073,709,551,615".len();
    match number.into() {
        1 => format!("1 {thing}"),
        number => format!("{} {thing}s", shortened(number, WIDEST)),
    }
}

/// Reads `1000000`, `1,000,000`, `1_000_000`, `1e6`, `2.5e6` or `2^30`, exactly.
pub fn parse(text: &str) -> Result<u64, String> {
    let text = text.trim();
    let count = if let Some((base, exponent)) = text.split_once('^') {
        power(digits(base)?, digits(exponent)?)
    } else if let Some((mantissa, exponent)) = text.split_once(['e', 'E']) {
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let fraction = fraction.trim_end_matches('0');
        let exponent = digits(exponent.strip_prefix('+').unwrap_or(exponent))?;
        // A fraction with more digits than the exponent does not make a whole number.
        let zeros = exponent.checked_sub(fraction.len() as u128).ok_or(ADVICE)?;
        digits(&format!("{whole}{fraction}"))?.saturating_mul(power(10, zeros))
    } else {
        digits(text)?
    };
    count.try_into().map_err(|_| format!("generations are counted up to {} (2^64 - 1)", u64::MAX))
}

/// Like [`parse`], but refuses 0.
pub fn parse_positive(text: &str) -> Result<u64, String> {
    match parse(text)? {
        0 => Err("it must be at least 1".into()),
        count => Ok(count),
    }
}

/// Reads digits, which may have underscores anywhere, and commas between the thousands. A number
/// that is too large gives `u128::MAX`, so that [`parse`] refuses it for its size.
fn digits(text: &str) -> Result<u128, &'static str> {
    let plain = text.replace([',', '_'], "");
    let is_number = !plain.is_empty() && plain.bytes().all(|byte| byte.is_ascii_digit());
    let has_commas_in_place = text.split(',').skip(1).all(|group| group.len() == 3);
    if !is_number || !has_commas_in_place {
        return Err(ADVICE);
    }
    Ok(plain.parse().unwrap_or(u128::MAX))
}

/// `base` to the power of `exponent`, or `u128::MAX` if that is too large.
fn power(base: u128, exponent: u128) -> u128 {
    base.saturating_pow(exponent.min(u128::BITS.into()) as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_whole_where_they_fit() {
        let shown = [1103, 12_340, 999_999, 1_250_000, 1 << 50].map(|n: u64| shortened(n, 5));
        assert_eq!(shown, ["1,103", "12.3k", "1M", "1.3M", "1.1e15"]);
        assert_eq!([1u64, 1000].map(|n| counted(n, "cell")), ["1 cell", "1,000 cells"]);
    }

    #[test]
    fn large_numbers_are_exact() {
        for (text, count) in [
            ("0", 0),
            ("1,000", 1000),
            ("1_000", 1000),
            ("2^30", 1 << 30),
            ("2^63", 1 << 63),
            ("1e6", 1_000_000),
            ("2.50E+1", 25),
            ("1.8446744073709551615e19", u64::MAX),
        ] {
            assert_eq!(parse(text), Ok(count), "{text}");
        }
    }

    #[test]
    fn fractions_and_overflows_are_refused() {
        for text in
            ["", "-1", "1.5", "1,5", "1.25e1", "1e-1", "2^64", "1e20", "9^99999999999", "ten"]
        {
            assert!(parse(text).is_err(), "{text}");
        }
    }
}

//! The program's own `hypot` and `hypotf`, so that it runs on glibc 2.34.
//!
//! glibc 2.35 gave these two a new version, and a program that is linked to that version does not
//! start on an older system, such as RHEL 9. egui calls them for the length of a vector. The
//! linker prefers the definitions here to glibc's. `packaging/package.py` checks the result.

#![expect(unsafe_code, reason = "these functions must have the names that C gives them")]

// SAFETY: the signature and the meaning are those of C's `hypot`.
#[unsafe(no_mangle)]
extern "C" fn hypot(x: f64, y: f64) -> f64 {
    if x.is_infinite() || y.is_infinite() {
        return f64::INFINITY;
    }
    let sum_of_squares = x * x + y * y;
    if sum_of_squares.is_normal() || sum_of_squares.is_nan() {
        return sum_of_squares.sqrt();
    }
    // The squares are too large or too small for a float, so the longer side is factored out.
    let longer = x.abs().max(y.abs());
    let shorter = x.abs().min(y.abs());
    if longer == 0.0 {
        return 0.0;
    }
    let ratio = shorter / longer;
    longer * (1.0 + ratio * ratio).sqrt()
}

// SAFETY: the signature and the meaning are those of C's `hypotf`.
#[unsafe(no_mangle)]
extern "C" fn hypotf(x: f32, y: f32) -> f32 {
    hypot(x.into(), y.into()) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_are_right_at_every_scale() {
        for unit in [1.0, 2f64.powi(1000), 2f64.powi(-1000), 0.0] {
            assert_eq!(hypot(-3.0 * unit, 4.0 * unit), 5.0 * unit);
        }
        assert_eq!(hypotf(5.0, -12.0), 13.0);
        assert_eq!(hypot(f64::NAN, f64::NEG_INFINITY), f64::INFINITY);
        assert!(hypot(f64::NAN, 0.0).is_nan());
    }
}

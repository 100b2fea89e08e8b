//! Values of flags: sizes, durations and shards.

use std::time::Duration;

use permgroup::Shard;

/// Splits `1.5 GiB` into 1.5 and `gib`.
fn quantity(text: &str) -> Option<(f64, String)> {
    let text = text.trim();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let number = number.trim().parse().ok().filter(|number| *number >= 0.0)?;
    Some((number, unit.to_lowercase()))
}

/// Bytes, from `2GiB`, `512M`, `1.5 GB` or a bare number. `GB` is decimal; `G` and `GiB` are binary.
pub(crate) fn parse_size(text: &str) -> Result<u64, &'static str> {
    let bytes = quantity(text).and_then(|(number, unit)| {
        if matches!(unit.as_str(), "" | "b") {
            return Some(number);
        }
        let power = "kmgt".find(unit.get(..1)?)? as i32 + 1;
        match &unit[1..] {
            "" | "i" | "ib" => Some(number * 1024_f64.powi(power)),
            "b" => Some(number * 1000_f64.powi(power)),
            _ => None,
        }
    });
    bytes.map(|bytes| bytes as u64).ok_or("expected a size such as 512MiB or 2GiB")
}

/// A duration of at most a year, from `50ms`, `1.5s`, `2min` and the like. The unit is required.
pub(crate) fn parse_duration(text: &str) -> Result<Duration, &'static str> {
    const DAY: f64 = 86_400.0;
    let seconds = quantity(text).and_then(|(number, unit)| match unit.as_str() {
        "us" | "µs" | "μs" => Some(number / 1e6),
        "ms" => Some(number / 1e3),
        "s" | "sec" | "secs" | "second" | "seconds" => Some(number),
        "m" | "min" | "mins" | "minute" | "minutes" => Some(number * 60.0),
        "h" | "hour" | "hours" => Some(number * 3600.0),
        "d" | "day" | "days" => Some(number * DAY),
        "" if number == 0.0 => Some(0.0),
        _ => None,
    });
    match seconds.ok_or("expected a time with its unit, such as 50ms, 2s or 5min")? {
        seconds if seconds > 365.0 * DAY => Err("the longest time is 365 days"),
        seconds => Ok(Duration::from_secs_f64(seconds)),
    }
}

/// One of several parts of a job, from `I/N` with I from 1 to N.
pub(crate) fn parse_shard(text: &str) -> Result<Shard, &'static str> {
    let number = |part: &str| part.trim().parse::<usize>().ok();
    let shard = |(part, count)| Shard::new(number(part)?.checked_sub(1)?, number(count)?);
    text.split_once('/').and_then(shard).ok_or("expected I/N with I from 1 to N, such as 2/8")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_binary_unless_they_say_otherwise() {
        let sizes = ["2GiB", "2g", "1.5 MB", "64"].map(parse_size);
        assert_eq!(sizes, [2 << 30, 2 << 30, 1_500_000, 64].map(Ok));
        assert!(["", "GiB", "-1G", "2é", "2Gx", "nan"].iter().all(|bad| parse_size(bad).is_err()));
    }

    #[test]
    fn durations_need_a_unit() {
        assert_eq!(parse_duration("50ms"), Ok(Duration::from_millis(50)));
        assert_eq!(parse_duration("1.5 min"), Ok(Duration::from_secs(90)));
        assert!(["50", "-1s", "999d", "s"].iter().all(|bad| parse_duration(bad).is_err()));
    }

    #[test]
    fn shards_count_from_one() {
        assert_eq!(parse_shard("1/1"), Ok(Shard::WHOLE));
        assert!(["0/3", "4/3", "1/0", "2"].iter().all(|bad| parse_shard(bad).is_err()));
    }
}

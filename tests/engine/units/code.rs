use super::*;

#[test]
fn one_wrong_character_or_one_exchange_is_caught() {
    let mut random = Random::keyed("codes");
    for _ in 0..100 {
        let code = bare(&draw(&mut random)).into_bytes();
        let passes = |typed: &[u8]| checks_out(str::from_utf8(typed).unwrap());
        for place in 0..6 {
            for wrong in (b'0'..=b'9').chain(b'A'..=b'Z') {
                let mut typed = code.clone();
                typed[place] = wrong;
                assert_eq!(passes(&typed), typed == code);
            }
            for other in 0..place {
                let mut typed = code.clone();
                typed.swap(place, other);
                assert_eq!(passes(&typed), typed == code);
            }
        }
    }
}

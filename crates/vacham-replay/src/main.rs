//! Prints the scenario's checksum.

fn main() -> Result<(), vacham::Error> {
    println!("{:016x}", vacham_replay::play(vacham::Settings::new(), vacham::CrowdIndex::Grid)?.checksum());
    Ok(())
}

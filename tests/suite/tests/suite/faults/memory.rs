//! The resident memory of one replica of each service, over a run.

use std::fs;

use charrette_runtime::Service;

/// A shorter run is still filling its caches in its second half.
const TURNS_TO_JUDGE: usize = 5_000;
/// How much more the last quarter may take than the third. The allocator alone moves this much.
const LEVEL_MIB: f64 = 1.0;
const REPORTED_ROWS: usize = 12;

#[derive(Default)]
pub struct Memory(Vec<Sample>);

struct Sample {
    turns: usize,
    /// By service.
    mib: [f64; 5],
}

impl Memory {
    pub fn sample(&mut self, turns: usize, process_of: impl FnMut(Service) -> u32) {
        // Only Linux has `/proc`.
        if cfg!(target_os = "linux") {
            self.0.push(Sample { turns, mib: Service::ALL.map(process_of).map(resident_mib) });
        }
    }

    /// Prints the run's memory, and fails a long run whose second half is not level.
    pub fn report_and_check(&self) {
        let Some(last) = self.0.last() else { return };
        println!(
            "Resident MiB (RssAnon) of the replicas that were never killed: {:?}",
            Service::ALL
        );
        for part in self.0.chunks(self.0.len().div_ceil(REPORTED_ROWS)) {
            println!("  up to turn {:>6}: {:6.1?}", part[part.len() - 1].turns, mean(part));
        }
        let second_half = &self.0[self.0.len() / 2..];
        let (third, fourth) = second_half.split_at(second_half.len() / 2);
        let growth = Service::ALL.map(|it| mean(fourth)[it as usize] - mean(third)[it as usize]);
        println!("  last quarter less the third: {growth:+.1?}");
        if last.turns >= TURNS_TO_JUDGE {
            assert!(growth.iter().all(|&mib| mib <= LEVEL_MIB), "memory is still rising");
        }
    }
}

fn mean(samples: &[Sample]) -> [f64; 5] {
    let total = |service| samples.iter().map(|sample| sample.mib[service as usize]).sum::<f64>();
    Service::ALL.map(|service| total(service) / samples.len() as f64)
}

/// Without the binary's own pages, which the kernel may drop at any time and so hide a rise.
fn resident_mib(process: u32) -> f64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let line = status.lines().find(|line| line.starts_with("RssAnon")).unwrap();
    line.split_whitespace().nth(1).unwrap().parse::<f64>().unwrap() / 1024.0
}

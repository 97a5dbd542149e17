//! Limits by address, and the server's capacity. `docs/hosting.md` lists them.

use std::{
    collections::HashMap,
    net::{IpAddr, Ipv6Addr, SocketAddr},
    num::NonZeroU32,
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};

use axum::{
    extract::{ConnectInfo, Request, State},
    http::{HeaderMap, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use deixis_runtime::{AdmitsNewcomer, capacity::Capacity, metrics::METRICS};
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use ipnet::IpNet;

// For each address. A lecture hall shares one, and arrives all at once.
const SOCKETS: usize = 2000;
const REQUESTS: Quota = quota(500, 20_000);
const NEWCOMERS: Quota = quota(10, 2000);

/// For each socket.
pub const FRAMES: Quota = quota(20, 500);

/// Open files that are left to the database, pages and returning players.
const SPARE_FILES: u64 = 128;
const FORGET_EVERY: Duration = Duration::from_secs(60);

const fn quota(a_second: u32, at_once: u32) -> Quota {
    Quota::per_second(NonZeroU32::new(a_second).unwrap())
        .allow_burst(NonZeroU32::new(at_once).unwrap())
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Limits")]
#[group(id = "limits")]
pub struct Options {
    /// Turn newcomers away while this many sockets are open
    #[arg(long, env = "DEIXIS_MAX_PLAYERS", default_value_t = 30_000, value_name = "N")]
    max_players: u64,
    /// A proxy whose X-Forwarded-For is believed, as an address or a network; may be repeated
    #[arg(long = "trusted-proxy", env = "DEIXIS_TRUSTED_PROXY", value_name = "ADDR", value_delimiter = ',', value_parser = network)]
    trusted_proxies: Vec<IpNet>,
    /// `off` lifts the limits on sockets, requests and new games by address, for load tests
    #[arg(long, env = "DEIXIS_ADDRESS_LIMITS", default_value = "on", value_name = "on|off", action = clap::ArgAction::Set, value_parser = clap::builder::BoolishValueParser::new(), hide_possible_values = true)]
    address_limits: bool,
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    let single = || text.parse::<IpAddr>().map(IpNet::from);
    text.parse().or_else(|_| single()).map_err(|_| "write it as 127.0.0.1 or 10.0.0.0/8")
}

pub struct Guard {
    options: Options,
    capacity: Arc<Capacity>,
    sockets: Mutex<HashMap<IpAddr, usize>>,
    requests: DefaultKeyedRateLimiter<IpAddr>,
    newcomers: DefaultKeyedRateLimiter<IpAddr>,
}

/// Who is asking. Every request carries one.
#[derive(Clone)]
pub struct Caller {
    guard: Arc<Guard>,
    pub address: IpAddr,
}

/// Counts a socket for as long as it is held.
pub struct OpenSocket(Caller);

impl Guard {
    pub fn start(mut options: Options, capacity: Arc<Capacity>) -> std::io::Result<Arc<Self>> {
        let files = rlimit::increase_nofile_limit(u64::MAX)?;
        let fit = files.saturating_sub(SPARE_FILES);
        if fit < options.max_players {
            tracing::info!("the limit on open files leaves room for {fit} players");
            options.max_players = fit;
        }
        let guard = Arc::new(Self {
            options,
            capacity,
            sockets: Mutex::default(),
            requests: RateLimiter::keyed(REQUESTS),
            newcomers: RateLimiter::keyed(NEWCOMERS),
        });
        let tidied = guard.clone();
        tokio::spawn(async move {
            loop {
                tokio::time::sleep(FORGET_EVERY).await;
                tidied.requests.retain_recent();
                tidied.newcomers.retain_recent();
            }
        });
        Ok(guard)
    }

    fn allows(&self, limiter: &DefaultKeyedRateLimiter<IpAddr>, address: IpAddr) -> bool {
        !self.options.address_limits || limiter.check_key(&address).is_ok()
    }

    fn sockets(&self) -> MutexGuard<'_, HashMap<IpAddr, usize>> {
        self.sockets.lock().expect("nothing panics under this lock")
    }
}

/// The nearest hop that is not a trusted proxy. Anything before it could be made up.
fn client(peer: IpAddr, request: &HeaderMap, trusted: &[IpNet]) -> IpAddr {
    let lists = request.get_all("x-forwarded-for").into_iter().rev();
    let hops = lists.flat_map(|list| list.as_bytes().rsplit(|&byte| byte == b','));
    let mut hops = hops.map(String::from_utf8_lossy);
    let mut address = peer.to_canonical();
    while trusted.iter().any(|network| network.contains(&address))
        && let Some(Ok(hop)) = hops.next().map(|hop| hop.trim().parse::<IpAddr>())
    {
        address = hop.to_canonical();
    }
    match address {
        // One subscriber has a whole /64.
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

pub async fn check(
    State(guard): State<Arc<Guard>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Response {
    let address = client(peer.ip(), request.headers(), &guard.options.trusted_proxies);
    if !guard.allows(&guard.requests, address) {
        return TooMany.into_response();
    }
    request.extensions_mut().insert(Caller { guard, address });
    next.run(request).await
}

impl Caller {
    pub fn open_socket(&self) -> Result<OpenSocket, TooMany> {
        let mut sockets = self.guard.sockets();
        let open = sockets.entry(self.address).or_default();
        if *open >= SOCKETS && self.guard.options.address_limits {
            return Err(TooMany);
        }
        *open += 1;
        METRICS.sockets.inc();
        Ok(OpenSocket(self.clone()))
    }

    pub fn newcomer_check(self) -> AdmitsNewcomer {
        Box::new(move || self.admits_newcomer())
    }

    fn admits_newcomer(&self) -> bool {
        let guard = &self.guard;
        let admitted = METRICS.sockets.get() as u64 <= guard.options.max_players
            && !guard.capacity.allowance().is_full
            && guard.allows(&guard.newcomers, self.address);
        METRICS.turned_away.inc_by((!admitted).into());
        admitted
    }
}

impl Drop for OpenSocket {
    fn drop(&mut self) {
        let Caller { guard, address } = &self.0;
        let mut sockets = guard.sockets();
        if let Some(open @ 2..) = sockets.remove(address) {
            sockets.insert(*address, open - 1);
        }
        METRICS.sockets.dec();
    }
}

pub struct TooMany;

impl IntoResponse for TooMany {
    fn into_response(self) -> Response {
        METRICS.turned_away.inc();
        let text = "Too much is coming from your address. Try again in a moment.\n";
        (StatusCode::TOO_MANY_REQUESTS, [(header::RETRY_AFTER, "1")], text).into_response()
    }
}

#[test]
fn a_forwarded_address_counts_only_as_far_as_trusted_proxies_vouch_for_it() {
    let trusted = ["127.0.0.1", "10.0.0.0/8"].map(|text| network(text).unwrap());
    for (peer, forwarded, expected) in [
        ("192.0.2.1", "198.51.100.7", "192.0.2.1"),
        ("127.0.0.1", "203.0.113.9, 198.51.100.7", "198.51.100.7"),
        ("::ffff:127.0.0.1", "203.0.113.9, 198.51.100.7, 10.1.2.3", "198.51.100.7"),
        ("127.0.0.1", "198.51.100.7, nonsense", "127.0.0.1"),
        ("127.0.0.1", "café, 198.51.100.7", "198.51.100.7"),
        ("127.0.0.1", "2001:db8:1:2:3:4:5:6", "2001:db8:1:2::"),
    ] {
        let name = header::HeaderName::from_static("x-forwarded-for");
        let request = HeaderMap::from_iter([(name, forwarded.as_bytes().try_into().unwrap())]);
        assert_eq!(client(peer.parse().unwrap(), &request, &trusted).to_string(), expected);
    }
}

//! TLS and mutual TLS between services.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::Context;
use tonic::transport::{Certificate, ClientTlsConfig, Identity, ServerTlsConfig};

/// Certificates for gRPC. A client uses TLS for a service whose URL starts with `https://`.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "TLS between services")]
pub struct TlsArgs {
    /// This service's PEM certificate chain, shown to its gRPC callers and to services it calls
    #[arg(long, env = "CHARRETTE_TLS_CERT", value_name = "FILE", requires = "tls_key")]
    pub tls_cert: Option<PathBuf>,

    /// The certificate's PEM private key
    #[arg(long, env = "CHARRETTE_TLS_KEY", value_name = "FILE", requires = "tls_cert")]
    pub tls_key: Option<PathBuf>,

    /// The PEM authority that signed the other services' certificates [default: the system's]
    #[arg(long, env = "CHARRETTE_TLS_CA", value_name = "FILE")]
    pub tls_ca: Option<PathBuf>,

    /// Require gRPC callers to show a certificate from this PEM authority (mutual TLS)
    #[arg(long, env = "CHARRETTE_TLS_CLIENT_CA", value_name = "FILE", requires = "tls_cert")]
    pub tls_client_ca: Option<PathBuf>,
}

impl TlsArgs {
    pub(crate) fn server(&self) -> anyhow::Result<Option<ServerTlsConfig>> {
        let Some(identity) = self.identity()? else { return Ok(None) };
        let config = ServerTlsConfig::new().identity(identity);
        Ok(Some(match &self.tls_client_ca {
            Some(authority) => config.client_ca_root(Certificate::from_pem(read(authority)?)),
            None => config,
        }))
    }

    pub(crate) fn client(&self) -> anyhow::Result<ClientTlsConfig> {
        let config = match &self.tls_ca {
            Some(ca) => ClientTlsConfig::new().ca_certificate(Certificate::from_pem(read(ca)?)),
            None => ClientTlsConfig::new().with_native_roots(),
        };
        Ok(match self.identity()? {
            Some(identity) => config.identity(identity),
            None => config,
        })
    }

    fn identity(&self) -> anyhow::Result<Option<Identity>> {
        let (Some(cert), Some(key)) = (&self.tls_cert, &self.tls_key) else { return Ok(None) };
        Ok(Some(Identity::from_pem(read(cert)?, read(key)?)))
    }
}

fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

//! TLS and mutual TLS between services.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Context;
use tokio_rustls::{
    TlsAcceptor,
    rustls::{
        RootCertStore, ServerConfig,
        crypto::aws_lc_rs,
        pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
        server::WebPkiClientVerifier,
    },
};
use tonic::transport::{Certificate, ClientTlsConfig, Identity};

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
    pub(crate) fn server(&self) -> anyhow::Result<Option<TlsAcceptor>> {
        let (Some(cert), Some(key)) = (&self.tls_cert, &self.tls_key) else { return Ok(None) };
        let provider = Arc::new(aws_lc_rs::default_provider());
        let callers = match &self.tls_client_ca {
            Some(authority) => {
                let mut roots = RootCertStore::empty();
                roots.add_parsable_certificates(certificates(authority)?);
                WebPkiClientVerifier::builder_with_provider(roots.into(), provider.clone())
                    .build()?
            }
            None => WebPkiClientVerifier::no_client_auth(),
        };
        let mut config = ServerConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()?
            .with_client_cert_verifier(callers)
            .with_single_cert(certificates(cert)?, PrivateKeyDer::from_pem_slice(&read(key)?)?)?;
        config.alpn_protocols = vec![b"h2".into()];
        Ok(Some(Arc::new(config).into()))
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

fn certificates(path: &Path) -> anyhow::Result<Vec<CertificateDer<'static>>> {
    Ok(CertificateDer::pem_slice_iter(&read(path)?).collect::<Result<_, _>>()?)
}

fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

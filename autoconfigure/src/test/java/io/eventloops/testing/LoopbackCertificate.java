package io.eventloops.testing;

import java.io.File;

import io.netty.pkitesting.CertificateBuilder;
import io.netty.pkitesting.X509Bundle;

/**
 * A self-signed certificate for 127.0.0.1 and its key, in temporary PEM files.
 */
public record LoopbackCertificate(File certificate, File key) {

	public static LoopbackCertificate create() throws Exception {
		X509Bundle bundle = new CertificateBuilder().subject("CN=localhost")
			.addSanIpAddress("127.0.0.1")
			.setIsCertificateAuthority(true)
			.buildSelfSigned();
		return new LoopbackCertificate(bundle.toTempCertChainPem(), bundle.toTempPrivateKeyPem());
	}

	/** The properties of an SSL bundle that presents and trusts it. */
	public String[] asBundle(String name) {
		String prefix = "spring.ssl.bundle.pem." + name;
		return new String[] { prefix + ".keystore.certificate=" + this.certificate.toURI(),
				prefix + ".keystore.private-key=" + this.key.toURI(),
				prefix + ".truststore.certificate=" + this.certificate.toURI() };
	}

}

package io.eventloops.autoconfigure.lettuce;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.HexFormat;

/**
 * A name server on loopback that answers one question, with 127.0.0.1.
 */
final class OneAnswerDns implements AutoCloseable {

	/** The name at offset 12, type A, class IN, for 60 seconds, four bytes of address. */
	private static final byte[] RECORD = HexFormat.of().parseHex("c00c000100010000003c00047f000001");

	private final DatagramChannel socket = DatagramChannel.open()
		.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));

	OneAnswerDns() throws IOException {
	}

	InetSocketAddress address() throws IOException {
		return (InetSocketAddress) this.socket.getLocalAddress();
	}

	/** Waits for a query that holds nothing but its question, and answers it. */
	void answer() throws IOException {
		ByteBuffer message = ByteBuffer.allocate(512);
		SocketAddress asker = this.socket.receive(message);
		// The flags of a response, and a count of one answer.
		message.putShort(2, (short) 0x8180).putShort(6, (short) 1).put(RECORD);
		this.socket.send(message.flip(), asker);
	}

	@Override
	public void close() throws IOException {
		this.socket.close();
	}

}

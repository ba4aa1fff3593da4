package io.eventloops.testing;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

import io.eventloops.loop.EventLoopGroupBuilder;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.handler.codec.dns.DatagramDnsQuery;
import io.netty.handler.codec.dns.DatagramDnsQueryDecoder;
import io.netty.handler.codec.dns.DatagramDnsResponse;
import io.netty.handler.codec.dns.DatagramDnsResponseEncoder;
import io.netty.handler.codec.dns.DefaultDnsRawRecord;
import io.netty.handler.codec.dns.DnsRecord;
import io.netty.handler.codec.dns.DnsRecordType;
import io.netty.handler.codec.dns.DnsSection;
import io.netty.resolver.ResolvedAddressTypes;
import io.netty.resolver.dns.DnsAddressResolverGroup;
import io.netty.resolver.dns.SingletonDnsServerAddressStreamProvider;
import reactor.netty.transport.NameResolverProvider.NameResolverSpec;

/**
 * A name server on loopback, to which every name means 127.0.0.1.
 */
public final class DnsServer extends SimpleChannelInboundHandler<DatagramDnsQuery> implements AutoCloseable {

	private final List<String> questions = new CopyOnWriteArrayList<>();

	private final ManagedEventLoopGroup group = new EventLoopGroupBuilder("dns").threads(1).build();

	private final InetSocketAddress address;

	public DnsServer() {
		Channel channel = new Bootstrap().group(this.group)
			.channel(NioDatagramChannel.class)
			.handler(new DatagramDnsQueryDecoder())
			.bind("127.0.0.1", 0)
			.syncUninterruptibly()
			.channel();
		channel.pipeline().addLast(new DatagramDnsResponseEncoder(), this);
		this.address = (InetSocketAddress) channel.localAddress();
	}

	public InetSocketAddress address() {
		return this.address;
	}

	public List<String> questions() {
		return this.questions;
	}

	/** Points Reactor's resolver here, and leaves its choice of channels to it. */
	public void serve(NameResolverSpec resolver) {
		resolver.searchDomains(List.of())
			.queryTimeout(Duration.ofSeconds(30))
			.resolvedAddressTypes(ResolvedAddressTypes.IPV4_ONLY)
			.bindAddressSupplier(() -> new InetSocketAddress(this.address.getAddress(), 0))
			.dnsAddressResolverGroupProvider((builder) -> new DnsAddressResolverGroup(
					builder.nameServerProvider(new SingletonDnsServerAddressStreamProvider(this.address))));
	}

	@Override
	protected void channelRead0(ChannelHandlerContext context, DatagramDnsQuery query) {
		DnsRecord question = query.recordAt(DnsSection.QUESTION);
		this.questions.add(question.name());
		context.writeAndFlush(
				new DatagramDnsResponse(/* sender= */ query.recipient(), /* recipient= */ query.sender(), query.id())
					.addRecord(DnsSection.QUESTION, question)
					.addRecord(DnsSection.ANSWER, new DefaultDnsRawRecord(question.name(), DnsRecordType.A, 60,
							Unpooled.wrappedBuffer(this.address.getAddress().getAddress()))));
	}

	@Override
	public void close() {
		this.group.close();
	}

}

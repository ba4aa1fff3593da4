package io.eventloops.benchmark;

import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * The pieces of work that run on bare loops, and the JVM in which one peer does them.
 */
enum LoopWork {

	HAND_OFF, BURSTS, FLOOD, TIMERS, ECHO, ECHO_CPU, CALLS, FOOTPRINT, MONITORING;

	Set<Peer> peers() {
		return switch (this) {
			case MONITORING -> EnumSet.of(Peer.EVENTLOOPS, Peer.UNWATCHED);
			case TIMERS, CALLS, ECHO_CPU -> EnumSet.of(Peer.EVENTLOOPS, Peer.NIO);
			case FOOTPRINT -> EnumSet.of(Peer.EVENTLOOPS, Peer.NIO, Peer.UNWATCHED);
			case ECHO, HAND_OFF ->
				EnumSet.of(Peer.EVENTLOOPS, Peer.NIO, Peer.EPOLL, Peer.IO_URING, Peer.ON_EPOLL, Peer.ON_IO_URING);
			case FLOOD -> EnumSet.of(Peer.EVENTLOOPS, Peer.NIO, Peer.NIO_RATIO_50);
			case BURSTS -> EnumSet.of(Peer.EVENTLOOPS, Peer.NIO, Peer.EPOLL, Peer.IO_URING);
		};
	}

	private List<Step> steps(Peer peer) {
		return switch (this) {
			case HAND_OFF -> List.of(TaskWork::handOff, TaskWork::handOffWithMoreLoopsThanCores);
			case BURSTS -> List.of(TaskWork::bursts, TaskWork::variedBursts, TaskWork::fourProducers);
			case FLOOD -> List.of(FloodWork::run);
			case TIMERS -> List.of(TaskWork::timers);
			case ECHO -> List.of(SocketWork::echo);
			case ECHO_CPU -> List.of(SocketWork::cpuPerRequest);
			case CALLS -> List.of(TaskWork::submit, SocketWork::writesFromAnotherThread, TaskWork::next,
					TaskWork::unevenConnections);
			case FOOTPRINT -> List.of(MonitoringWork::heap, MonitoringWork::idle);
			case MONITORING -> (peer == Peer.EVENTLOOPS)
					? List.of(MonitoringWork::throughput, MonitoringWork::stallDetection, MonitoringWork::answers)
					: List.of(MonitoringWork::throughput);
		};
	}

	public static void main(String[] args) throws IOException {
		Peer peer = Peer.valueOf(args[1]);
		// Starting Spring keeps the compilers busy for a while, on a core that the work
		// needs.
		peer.open(1).close();
		Stopwatch.pause(300);
		for (Step step : valueOf(args[0]).steps(peer)) {
			step.run(peer);
		}
		System.exit(0);
	}

	private interface Step {

		void run(Peer peer) throws IOException;

	}

}

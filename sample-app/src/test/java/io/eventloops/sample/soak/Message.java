package io.eventloops.sample.soak;

import java.util.List;
import java.util.stream.Stream;

/**
 * The soak's messages. Their length varies with their number, so that a cut or spliced
 * one shows.
 */
final class Message {

	static final int PUBLISHERS = 4;

	private Message() {
	}

	static String of(int topic, int publisher, long number) {
		return topic + " " + publisher + " " + number + " " + "x".repeat(1 + (int) (number * 37 % 400));
	}

	static List<Sequence> sequences(long first, Faults faults) {
		return Stream.generate(() -> new Sequence(first, faults::add)).limit(PUBLISHERS).toList();
	}

	static void check(String line, int topic, List<Sequence> sequences) {
		String[] words = String.valueOf(line).split(" ", 5);
		if (words.length == 5) {
			int publisher = Integer.parseInt(words[2]);
			long number = Long.parseLong(words[3]);
			if (line.equals("MSG " + of(topic, publisher, number))) {
				sequences.get(publisher).accept(number);
				return;
			}
		}
		throw new IllegalStateException("not a message of topic " + topic + ": " + line);
	}

}

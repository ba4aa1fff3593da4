package io.eventloops.autoconfigure.internal.properties;

/**
 * Tells a mistyped key from a name that has nothing to do with it.
 */
final class NearMiss {

	private static final int MAX_EDITS = 2;

	private NearMiss() {
	}

	/**
	 * Tells whether a flat name is within two edits of a key, is its first part, or has
	 * its first and last part with something else between them, as
	 * {@code integrations.redis.enabled} has.
	 */
	static boolean of(String key, String written) {
		String first = PropertyNames.flat(key.replaceAll("\\..*", ""));
		String last = PropertyNames.flat(key.replaceAll(".*\\.", ""));
		return written.equals(first) || (written.startsWith(first) && written.endsWith(last))
				|| isWithin(MAX_EDITS, PropertyNames.flat(key), written);
	}

	private static boolean isWithin(int edits, String a, String b) {
		if (a.isEmpty() || b.isEmpty()) {
			return a.length() + b.length() <= edits;
		}
		String restOfA = a.substring(1);
		String restOfB = b.substring(1);
		if (a.charAt(0) == b.charAt(0)) {
			return isWithin(edits, restOfA, restOfB);
		}
		return edits > 0 && (isWithin(edits - 1, restOfA, restOfB) || isWithin(edits - 1, restOfA, b)
				|| isWithin(edits - 1, a, restOfB));
	}

}

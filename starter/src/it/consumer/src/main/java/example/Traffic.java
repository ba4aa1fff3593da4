package example;

/**
 * One round trip through a library.
 */
interface Traffic {

	/** Throws if the answer is wrong. */
	void send() throws Exception;

}

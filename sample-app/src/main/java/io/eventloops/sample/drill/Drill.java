package io.eventloops.sample.drill;

/**
 * Something that happens to the loops for a few seconds and then ends by itself. Its bean
 * name is its name in the URL.
 */
interface Drill {

	/**
	 * Runs the drill to its end, on a thread that may block.
	 * @return what happened, as a sentence
	 * @throws InterruptedException if the application stops first
	 */
	String run() throws InterruptedException;

}

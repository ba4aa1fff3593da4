package io.eventloops.benchmark;

import java.util.Arrays;

/**
 * One measurement of one row for one contender. Lower is better in every row.
 *
 * @param row what was measured
 * @param unit the unit of the value
 * @param value the measurement
 * @param cpu the processor time that went with it, in the same unit; NaN where there is
 * none
 */
record Sample(String row, String unit, double value, double cpu) {

	private static final String MARK = "SAMPLE\t";

	static void report(String row, String unit, double value) {
		new Sample(row, unit, value, Double.NaN).report();
	}

	/** Hands the sample to the suite, which reads this process's output. */
	void report() {
		System.out.println(MARK + this.row + "\t" + this.unit + "\t" + this.value + "\t" + this.cpu);
	}

	static boolean isSample(String line) {
		return line.startsWith(MARK);
	}

	static Sample parse(String line) {
		String[] fields = line.split("\t", -1);
		return new Sample(fields[1], fields[2], Double.parseDouble(fields[3]), Double.parseDouble(fields[4]));
	}

	static double quantile(double[] values, double quantile) {
		double[] sorted = values.clone();
		Arrays.sort(sorted);
		return sorted[(int) Math.round(quantile * (sorted.length - 1))];
	}

}

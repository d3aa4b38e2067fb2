import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import weka.core.*;
import weka.core.converters.ConverterUtils.DataSource;
import weka.filters.Filter;

/**
 * Runs Weka's filters for filters.py, with requests and answers as in Reference.java.
 *
 *   rows  FILE  OUT  FILTER  ARG...      learns from three rows in four, then filters the others. Answers with the
 *                                        header, and writes to OUT each row's batch, weight, sparseness and values
 *   time  FILE  BUDGET  FILTER  ARG...   best seconds to learn from the file and filter it
 */
public class Filters {
  public static void main(String[] unused) throws Exception {
    PrintStream out = new PrintStream(System.out, false, "UTF-8");
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = in.readLine()) != null; out.flush()) {
      try {
        String[] words = line.split("\t");
        Instances data = new DataSource(words[1]).getDataSet();
        data.setClassIndex(data.numAttributes() - 1);
        out.print(words[0].equals("rows") ? rows(data, words) : time(data, words));
      } catch (Throwable failure) {
        out.print("REFUSED " + String.valueOf(failure).lines().limit(3).toList());
      }
      out.print("\n\f\n");
    }
  }

  static String rows(Instances data, String[] words) throws Exception {
    Instances[] batches = {new Instances(data, 0), new Instances(data, 0)};
    for (int row = 0; row < data.size(); row++) batches[row % 4 / 3].add(data.get(row));
    Filter filter = filter(words);
    filter.setInputFormat(batches[0]);
    try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(new FileOutputStream(words[2])))) {
      for (int batch = 0; batch < 2; batch++) {
        batches[batch] = Filter.useFilter(batches[batch], filter);
        for (Instance row : batches[batch]) {
          out.writeDouble(batch);
          out.writeDouble(row.weight());
          out.writeDouble(row instanceof SparseInstance ? 1 : 0);
          for (int i = 0; i < row.numAttributes(); i++) {
            boolean text = row.attribute(i).isString() && !row.isMissing(i);
            out.writeDouble(text ? row.stringValue(i).codePoints().sum() : row.value(i));
          }
        }
      }
    }
    return new Instances(batches[0], 0).toString();
  }

  static String time(Instances data, String[] words) throws Exception {
    double best = Double.MAX_VALUE;
    for (long began = System.nanoTime(); System.nanoTime() - began < Double.parseDouble(words[2]) * 1e9; ) {
      Filter filter = filter(words);
      long start = System.nanoTime();
      filter.setInputFormat(data);
      Filter.useFilter(data, filter);
      best = Math.min(best, (System.nanoTime() - start) / 1e9);
    }
    return String.valueOf(best);
  }

  static Filter filter(String[] words) throws Exception {
    Filter made = (Filter) Class.forName(words[3]).getConstructor().newInstance();
    made.setOptions(Arrays.copyOfRange(words, 4, words.length));
    return made;
  }
}

import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import weka.classifiers.*;
import weka.core.*;
import weka.core.converters.ConverterUtils.DataSource;

/**
 * Answers many requests from one warm JVM. One request a line on standard input, fields
 * separated by tabs; each answer ends with a line holding one form feed.
 *
 *   report  SCHEME  ARG...        what the command line prints
 *   time    JOB  BUDGET  FILE  SCHEME  ARG...   best seconds for JOB: read, fit, cv, predict,
 *                                 row, print, save, load or draw
 */
public class Reference {
  public static void main(String[] unused) throws Exception {
    PrintStream out = new PrintStream(System.out, false, "UTF-8");
    System.setOut(System.err);
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = in.readLine()) != null; out.flush()) {
      try {
        out.print(answer(line.split("\t")));
      } catch (Throwable failure) {
        out.print("REFUSED " + String.valueOf(failure).lines().limit(3).toList());
      }
      out.print("\n\f\n");
    }
  }

  static String answer(String[] words) throws Exception {
    if (words[0].equals("report")) return Evaluation.evaluateModel(scheme(new String[] {words[1]}, 0), from(words, 2));
    return String.valueOf(time(words[1], Double.parseDouble(words[2]), words[3], scheme(words, 4)));
  }

  /** Repeats the job for `budget` seconds, so that the JIT has warmed up, and keeps the best run. */
  static double time(String job, double budget, String file, Classifier model) throws Exception {
    Instances data = read(file);
    File saved = File.createTempFile("reference", ".model");
    saved.deleteOnExit();
    if (!List.of("read", "fit", "cv").contains(job)) model.buildClassifier(data);
    if (job.equals("load")) SerializationHelper.write(saved.getPath(), model);
    double best = Double.MAX_VALUE;
    for (long began = System.nanoTime(); System.nanoTime() - began < budget * 1e9; ) {
      long start = System.nanoTime();
      switch (job) {
        case "read" -> read(file);
        case "fit" -> model.buildClassifier(data);
        case "predict" -> { for (Instance row : data) model.distributionForInstance(row); }
        case "cv" -> new Evaluation(data).crossValidateModel(model, data, 10, new Random(1));
        case "row" -> model.distributionForInstance(data.firstInstance());
        case "print" -> model.toString();
        case "save" -> SerializationHelper.write(saved.getPath(), model);
        case "load" -> SerializationHelper.read(saved.getPath());
        case "draw" -> ((Drawable) model).graph();
        default -> throw new IllegalArgumentException("no such job: " + job);
      }
      best = Math.min(best, (System.nanoTime() - start) / 1e9);
    }
    return best;
  }

  static Instances read(String file) throws Exception {
    Instances data = new DataSource(file).getDataSet();
    data.setClassIndex(data.numAttributes() - 1);
    return data;
  }

  static Classifier scheme(String[] words, int at) throws Exception {
    Classifier made = (Classifier) Class.forName(words[at]).getConstructor().newInstance();
    if (words.length > at + 1) ((OptionHandler) made).setOptions(from(words, at + 1));
    return made;
  }

  static String[] from(String[] words, int start) {
    return Arrays.copyOfRange(words, start, words.length);
  }
}

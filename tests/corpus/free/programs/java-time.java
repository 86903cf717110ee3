// expect: AC
// like native
import java.text.*;
import java.time.*;
import java.time.format.*;
import java.time.temporal.*;
import java.util.*;

public class Main {
    static void show(Object... values) { System.out.println(Arrays.deepToString(values)); }

    public static void main(String[] args) throws Exception {
        ZonedDateTime moment = LocalDateTime.parse("2021-01-03T15:04:05").atZone(ZoneId.systemDefault());
        LocalDate day = moment.toLocalDate();
        Date date = Date.from(moment.toInstant());
        show(moment, date, day.plusMonths(13).with(TemporalAdjusters.lastInMonth(DayOfWeek.FRIDAY)), Year.isLeap(1900));
        show(Period.between(LocalDate.of(1999, 12, 31), day), Duration.ofSeconds(1_000_000_000), Instant.EPOCH);
        show(ChronoUnit.DAYS.between(LocalDate.EPOCH, day), day.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
        show(LocalDate.now().getYear() > 2000, DateTimeFormatter.RFC_1123_DATE_TIME.format(moment));
        for (Locale locale : List.of(Locale.US, Locale.UK, Locale.GERMAN, Locale.JAPAN, Locale.of("ru"), Locale.ROOT)) {
            DateTimeFormatter words = DateTimeFormatter.ofPattern("EEEE d MMMM yyyy G, LLL QQQ w, h:mm a, B", locale);
            show(words.format(moment), WeekFields.of(locale), ChronoField.YEAR.getDisplayName(locale));
            show(DateTimeFormatter.ofLocalizedDateTime(FormatStyle.MEDIUM).withLocale(locale).format(moment));
            show(DateFormat.getDateInstance(DateFormat.FULL, locale).format(date), String.format(locale, "%tB", date));
        }
        for (String zone : List.of("UTC", "+05:30", "America/New_York", "Australia/Sydney", "Etc/GMT+5")) {
            ZonedDateTime there = moment.withZoneSameInstant(ZoneId.of(zone));
            show(there, there.plusMonths(6).format(DateTimeFormatter.ofPattern("HH:mm z zzzz O")));
            SimpleDateFormat format = new SimpleDateFormat("EEE, d MMM yyyy HH:mm z");
            format.setTimeZone(TimeZone.getTimeZone(zone));
            show(format.format(date), format.parse(format.format(date)));
        }
        show(LocalDate.parse("March 5, 2020", DateTimeFormatter.ofPattern("MMMM d, yyyy")).getDayOfWeek());
        Calendar calendar = Calendar.getInstance();
        calendar.setTime(date);
        calendar.add(Calendar.YEAR, -500);
        show(calendar.getTime(), calendar.getDisplayName(Calendar.DAY_OF_WEEK, Calendar.LONG, Locale.US));
        show(new GregorianCalendar(2024, Calendar.FEBRUARY, 1).getActualMaximum(Calendar.DATE));
        show(new SimpleDateFormat().format(date));
        for (Runnable wrong : List.<Runnable>of(() -> LocalDate.parse("2021-02-30"), () -> ZoneId.of("Mars/Base"))) {
            try {
                wrong.run();
            } catch (DateTimeException thrown) {
                show(thrown);
            }
        }
    }
}

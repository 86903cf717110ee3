System.out.println(Twice.of(0));

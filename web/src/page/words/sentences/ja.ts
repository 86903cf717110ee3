// The sentences of explanations, in Japanese.

import type { Sentences } from "../index.ts";

export const sentences: Sentences = {
  // Every language.
  crash: "{line} 行目でプログラムが異常終了します。",
  error: "{line} 行目でエラーが起きます：{error}",
  exit: "{line} 行目でプログラムが終了コード {code} で終了しますが、成功とみなされるのは 0 だけです。",
  assertion: "{line} 行目のアサーションが成り立ちません。",
  division_by_zero: "{line} 行目でゼロ除算が起きます。",
  recursion: "{line} 行目で {function} の呼び出しが {depth} 段の深さになっています。おそらく再帰が止まっていません。",
  wrong_output: "{line} 行目で、正解と異なる最初の文字が出力されます。",
  hot_line: "時間切れになるまでに、{line} 行目は {count} 回実行されました。",
  slow_line: "{line} 行目は {count} 回しか実行されていませんが、時間の {percent}% を使いました。",
  memory_line: "メモリが尽きるまでに、{line} 行目は {count} 回実行されました。",
  output_line: "出力が長くなりすぎるまでに、{line} 行目は {count} 回実行されました。",
  reads_past_end:
    "{line} 行目は {count} 回読み込もうとしました。入力が終わった後か、読み込みに失敗した後もループが続いています。",
  read_index: "{line} 行目は {name}[{index}] を読みますが、{name} の要素は {length} 個です。",
  write_index: "{line} 行目は {name}[{index}] に書き込みますが、{name} の要素は {length} 個です。",

  // C and C++.
  read_before: "{line} 行目は {name}[{index}] を読みますが、最初の添字は 0 です。",
  write_before: "{line} 行目は {name}[{index}] に書き込みますが、最初の添字は 0 です。",
  text_too_long: "{line} 行目は {name} の終わりを越えて書き込みます。入るのは末尾の \\0 を含めて {length} 文字です。",
  text_unterminated: "{line} 行目は {name} の終わりを越えて読みます。その {length} 文字の中に末尾の \\0 がありません。",
  read_outside_block: "{line} 行目は、{allocated} 行目で確保した {size} バイトの外を読みます。",
  write_outside_block: "{line} 行目は、{allocated} 行目で確保した {size} バイトの外に書き込みます。",
  outside_array: "{line} 行目は配列の範囲外にアクセスします。",
  empty: "{line} 行目は、空の {name} に対して {call}() を呼び出します。",
  end_iterator: "{line} 行目は、コンテナの終端を指すイテレータを使いますが、そこに要素はありません。",
  moved_elements:
    "{line} 行目は、{freed} 行目で移動または削除された要素へのイテレータ、ポインタ、参照のいずれかを使います。",
  precondition: "{line} 行目は標準ライブラリの規則に反します：{condition}",
  null: "{line} 行目は {name} を使いますが、これはヌルポインタです。",
  null_file: "{line} 行目は {name} を使いますが、ファイルを開けなかったため、これはヌルポインタです。",
  null_unnamed: "{line} 行目はヌルポインタを使います。",
  bad_pointer: "{line} 行目は、プログラムのメモリの外を指すポインタか添字を使います。",
  missing_ampersand:
    "{line} 行目は scanf に {name} の値を渡していますが、必要なのはアドレスです。&{name} と書いてください。",
  read_only: "{line} 行目は文字列リテラルなどの定数に書き込みます。",
  after_free: "{line} 行目は、{freed} 行目で解放済みのメモリを使います。",
  after_free_named: "{line} 行目は {name} を使いますが、その指す先は {freed} 行目で解放済みです。",
  after_return: "{line} 行目は、すでに終了した関数のローカル変数を使います。",
  after_scope: "{line} 行目は、すでに終わったブロックや文の変数を使います。",
  double_free: "{line} 行目は、{freed} 行目で解放済みのメモリをもう一度解放します。",
  double_free_copy: "{line} 行目は同じメモリを二度解放します。ポインタを所有するオブジェクトをコピーすると起こります。",
  bad_free: "{line} 行目は、malloc や new で得たものではないポインタを解放します。",
  wrong_free: "{line} 行目は {allocated} 行目で確保したメモリに {used} を使いますが、必要なのは {needed} です。",
  overlap: "{line} 行目は重なり合う範囲の間でコピーします。それには memmove が必要です。",
  leak: "{line} 行目で確保した {count} 個のブロック（計 {size} バイト）が、どこでも解放されません。",
  unset: "{line} 行目は、まだ値を入れていない {name} を使います。",
  unset_unnamed: "{line} 行目は、一度も設定されていない値を使います。",
  overflow: "{line} 行目で計算する {operation} は、{type} 型に収まりません。",
  bad_shift: "{line} 行目は {bits} ビットシフトしますが、{type} 型でシフトできるのは 0 から {most} ビットまでです。",
  bad_length: "{line} 行目は要素数 {length} の配列を作ります。",
  no_return: "関数 {function} は {line} 行目を過ぎ、値を返さないまま終わります。",
  large_locals: "{function} のローカル配列はスタックには大きすぎます。グローバルにするか、動的に確保してください。",
  no_elements: "{line} 行目は {name} の要素を使いますが、{name} は空です。",
  too_wide: "{line} 行目は {name} に収まらない大きさを書き込みます。書式が型に合っていません。",
  past_last: "{line} 行目は {name} の終わりより後の要素を使いますが、{name} の要素は {length} 個です。",
  after_realloc: "{line} 行目は、{freed} 行目の realloc が移動したメモリの古いアドレスを使います。",
  closed_file: "{line} 行目は、{freed} 行目ですでに閉じたファイルを使います。",
  base_delete:
    "{line} 行目は基底クラスへのポインタでオブジェクトを delete しますが、そのクラスに仮想デストラクタがありません。",
  bad_format: "{line} 行目は %s に文字か数を渡していますが、%s に必要なのは文字列です。",
  no_number: "{line} 行目は {call}() に、数で始まらない文字列を渡します。",

  // Java.
  index_outside:
    "{line} 行目は添字 {index} を使いますが、長さは {length} です。添字は 0 から長さより 1 小さい数までです。",
  range_outside: "{line} 行目は長さ {length} の文字列から、{start} から {end} までの部分を取り出そうとします。",
  null_reference: "{line} 行目は null の値を使います。new で作られていないか、呼び出しが null を返しました。",
  unreadable_number: "{line} 行目は文字列 {text} を数に変換しますが、これは数でないか、型に収まりません。",
  input_mismatch: "{line} 行目は数を読みますが、入力の続きは数でないか、型に収まりません。",
  input_ended:
    "{line} 行目はさらに読もうとしますが、入力は終わっています。最初の Scanner が入力をすべて取り込むので、二つ目の Scanner でも同じことが起きます。",
  empty_number:
    "{line} 行目は空の文字列を数に変換します。next() や nextInt() の後の nextLine() は、同じ行の残りを返します。",
  wrong_conversion:
    "{line} 行目は {given} を %{format} で出力します。整数には %d、小数には %f、文字列には %s を使ってください。",
  faulty_format:
    "{line} 行目の書式に誤りがあります。各 % には文字と値が必要で、小数の桁数は %f にだけ指定でき、% 自体は %% と書きます。",
  missing_method_call: "{line} 行目はメソッドの名前だけを書いて、呼び出していません。名前の後に () を付けてください。",
  no_static_main:
    "プログラムには public static void main(String[] args) で始まるメソッドが必要です。{line} 行目を見てください。",
  uses_windows:
    "{line} 行目はウィンドウを開きますが、ジャッジにウィンドウはありません。Scanner で読み、System.out.println で出力してください。",
  not_available: "{line} 行目は {name} を使いますが、このジャッジにはありません。",
  no_element_left: "{line} 行目は、要素が残っていないコレクションやイテレータから要素を取り出します。",
  changed_in_loop:
    "{line} 行目がたどっているコレクションは途中で変更されました。removeIf を使うか、コピーをたどってください。",
  bad_cast: "{line} 行目はクラス {given} のオブジェクトを {expected} として使います。",
  fixed_collection:
    "{line} 行目は、List.of で作ったものなど、変更できないコレクションを変更します。先に新しいコレクションへコピーしてください。",
  out_of_stack: "{line} 行目の {function} でスタックを使い切ります。おそらく再帰が止まっていません。",
  // Python and JavaScript.
  recursion_limit:
    "{line} 行目で {function} の呼び出しが Python の上限である {depth} 段に達しました。再帰が止まっていないか、sys.setrecursionlimit が必要です。",
  no_such_index: "{line} 行目は {name}[{index}] を使いますが、{name} のその位置に要素はありません。",
  bad_index: "{line} 行目は {index} を添字に使いますが、その型は {type} です。添字は int でなければなりません。",
  not_indexable: "{line} 行目は {name}{part} を使いますが、{name} は要素を持たない {type} 型です。",
  unchangeable: "{line} 行目は {name}{part} に代入しますが、{type} 型の値は変更できません。",
  missing_key: "{line} 行目は {name} からキー {key} を探しますが、そのキーはありません。",
  undefined_name: "{line} 行目で使う名前 {name} は定義されていません。",
  misspelt_name: "{line} 行目で使う名前 {name} は定義されていません。{similar} の誤りではありませんか？",
  missing_import: "{line} 行目で使う {name} はインポートされていません。import {name} と書いてください。",
  hidden_global:
    "{line} 行目は、関数が値を入れる前に {name} を使います。グローバル変数を使うには global {name} と書いてください。",
  part_of_nothing: "{line} 行目は {name}{part} を使いますが、{name} は {value} です。",
  none_operand: "{line} 行目は {name} に {operator} を使いますが、その値は None です。",
  missing_attribute: "{line} 行目は {name}{part} を使いますが、{type} 型の値に {attribute} はありません。",
  not_whole_number: "{line} 行目は int() に文字列 {text} を渡しますが、これは整数ではありません。",
  not_number: "{line} 行目は float() に文字列 {text} を渡しますが、これは数ではありません。",
  several_numbers:
    "{line} 行目は {call}() に文字列 {text} を渡しますが、これには複数の数が入っています。先に split してください。",
  too_few_values: "{line} 行目のアンパックには値が {wanted} 個必要ですが、{found} 個しかありません。",
  too_many_values: "{line} 行目のアンパックに必要な値は {wanted} 個ですが、それより多くあります。",
  end_of_input: "{line} 行目はもう 1 行読もうとしますが、入力は終わっています。",
  text_and_number: "{line} 行目は文字列と数に {operator} を使います。どちらかを int() か str() で変換してください。",
  big_and_number: "{line} 行目は、通常の数が必要な場所で BigInt を使います。BigInt() か Number() で変換してください。",
  bad_operands: "{line} 行目は {left} 型と {right} 型に {operator} を使いますが、この組み合わせには使えません。",
  not_function: "{line} 行目は {name} を呼び出しますが、これは {value} であり、関数ではありません。",
  missing_arguments: "{line} 行目は、{parameters} の値を渡さずに {name} を呼び出します。",
  extra_arguments: "{line} 行目は {name} に引数を {given} 個渡しますが、受け取れるのは {most} 個までです。",
  missing_self: "{line} 行目で呼び出すメソッド {name} の定義には、最初の引数 self がありません。",
  not_iterable: "{line} 行目は {name} の要素を順に取り出そうとしますが、これはコレクションではありません。",
  not_iterable_type: "{line} 行目は {type} 型の値の要素を順に取り出そうとしますが、この型に要素はありません。",
  constant: "{line} 行目は const と宣言された {name} に代入します。let で宣言してください。",

  // Compile errors.
  curly_quotes: "{line} 行目にワープロが使うような曲がった引用符があります。半角のまっすぐな引用符に直してください。",
  wide_character: "{line} 行目の文字 {character} はコードでは使えません。半角の文字で入力してください。",
  unclosed_text: '{line} 行目で " で始めた文字列が閉じていません。同じ行に 2 つ目の " を足してください。',
  unclosed_comment: "{line} 行目で /* で始めたコメントが終わっていません。*/ で閉じてください。",
  for_semicolons:
    "{line} 行目の for には、for (i = 0; i < n; i++) のように、3 つの部分を区切るセミコロンが 2 つ必要です。",
  type_semicolon: "{line} 行目で終わる {keyword} には、閉じ波括弧の後にセミコロンが必要です。",
  include_without_hash: "{line} 行目の {name} の前に # が必要です。",
  extra_bracket: "{line} 行目は {bracket} が 1 つ多すぎます。削除するか、対応する開き括弧を足してください。",
  else_condition: "{line} 行目の else には条件を付けられません。else if と書くか、条件を削除してください。",
  missing_semicolon: "{line} 行目の終わりにセミコロンが必要です。",
  missing_separator: "{line} 行目の途中で何かが抜けています。セミコロン、カンマ、演算子を確認してください。",
  unclosed_brace:
    "{opened} 行目で開いた波括弧が閉じていません。そのブロックか、中のブロックに閉じ波括弧を足してください。",
  nested_function:
    "{line} 行目は関数の中で別の関数を始めています。前の関数を波括弧で閉じるか、この関数を外に出してください。",
  extra_brace:
    "{line} 行目の閉じ波括弧には対応するものがありません。削除するか、抜けている開き波括弧を足してください。",
  outside_function:
    "{line} 行目の {keyword} はどの関数にも入っていません。その上に、早く閉じすぎた波括弧がないか探してください。",
  semicolon_before_body:
    "{line} 行目のブロックはどの関数にも属していません。関数の見出しとブロックの間のセミコロンを削除してください。",
  expected_bracket: "{line} 行目は、括弧を閉じる {bracket} か、括弧の中のカンマや演算子が抜けています。",
  condition_parentheses: "{line} 行目の {keyword} に続く部分は、丸括弧で囲む必要があります。",
  else_without_if:
    "{line} 行目の else に対応する if がありません。if の条件の直後にセミコロンがあれば削除し、if の文を波括弧で囲んでください。",
  outside_loop: "{line} 行目の {keyword} はループの中にありません。ループの始まりと終わりを確認してください。",
  no_such_header:
    "{line} 行目でインクルードする {name} はありません。つづりを確認し、標準ヘッダと自作のヘッダだけを使ってください。",
  missing_include: "{line} 行目で使う {name} には、ファイルの先頭に #include <{header}> が必要です。",
  misspelt: "{line} 行目の {name} は宣言されていません。{suggestion} の誤りではありませんか？",
  undeclared_function:
    "{line} 行目で呼び出す {name} は、それより上で宣言されていません。つづりを確認するか、関数をこの行より上に移してください。",
  undeclared:
    "{line} 行目の {name} はここでは宣言されていません。つづりを確認するか、このブロックか外側のブロックで先に宣言してください。",
  unknown_type:
    "{line} 行目は {name} を型として使いますが、そのような型は上で宣言されていません。つづりと #include を確認してください。",
  declared_twice:
    "{line} 行目は {name} をもう一度宣言しています。どちらかの名前を変えるか、代入のつもりなら型を省いてください。",
  conflicting_types: "{line} 行目の {name} の型が、前の宣言と異なります。両方をそろえるか、名前を変えてください。",
  no_main: "プログラムの開始点である main 関数がありません。追加するか、つづりを確認してください。",
  undefined_function:
    "{name} が使われていますが、定義されていません。つづりと、同じ型の定義があるかを確認してください。",
  equals_in_declaration: "{line} 行目の == は比較です。変数に値を入れるには = と書いてください。",
  assignment_in_condition: "{line} 行目の条件にある = は代入です。比較するには == と書いてください。",
  not_assignable: "{line} 行目は変数でないものに代入しています。変数を = の左に置くか、比較なら == と書いてください。",
  text_assignment: "{line} 行目は文字の配列全体に代入していますが、= ではできません。strcpy でコピーしてください。",
  array_assignment:
    "{line} 行目は配列全体に代入していますが、= ではできません。添字を付けるか、ループで要素をコピーしてください。",
  changes_const: "{line} 行目は const と宣言された {name} を変更しています。const を外すか、別の変数を使ってください。",
  argument_count: "{line} 行目は {name} に引数を {given} 個渡していますが、必要なのは {expected} 個です。",
  single_argument: "{line} 行目では、{name} に引数をちょうど 1 個渡す必要があります。",
  needs_arrow: "{line} 行目はポインタにドットを使っています。ポインタからメンバを使うには -> と書いてください。",
  needs_dot: "{line} 行目はポインタでないものに -> を使っています。ドットを使ってください。",
  no_members: "{line} 行目は {type} 型の値のメンバを使おうとしていますが、メンバがあるのは構造体とクラスだけです。",
  no_such_member:
    "{line} 行目は {name} を使いますが、{type} にその名前のメンバはありません。つづりと変数の型を確認してください。",
  not_an_array: "{line} 行目は配列でないものに添字を付けています。その宣言と添字の数を確認してください。",
  index_not_integer: "{line} 行目の添字は整数ではありません。添字を int 型にしてください。",
  not_a_function:
    "{line} 行目は {type} 型の値を関数のように呼び出しています。* やセミコロンの抜け、関数と同じ名前の変数を探してください。",
  not_a_pointer:
    "{line} 行目は、ポインタでない {type} 型の値の前に * を付けています。* を削除するか、累乗なら pow を使ってください。",
  format_mismatch:
    "{line} 行目の書式は {wanted} 型用ですが、{given} 型の値を渡しています。どちらかを合わせてください。",
  path_without_return:
    "{line} 行目で終わる関数は、値を返さずにそこへ到達することがあります。return を追加してください。",
  assignment_as_condition: "{line} 行目の条件の中の = は代入です。比較するには == と書いてください。",
  empty_body:
    "{line} 行目は {statement} の直後にセミコロンがあるため、続く文はその本体になりません。セミコロンを削除してください。",
  integer_operator:
    "{line} 行目は浮動小数点数に {operator} を使いますが、これは整数にしか使えません。余りには fmod、累乗には pow を使ってください。",
  cpp_header_in_c:
    "{line} 行目でインクルードする {name} は C++ のものですが、C としてコンパイルされています。言語に C++ を選んでください。",
  missing_struct: "{line} 行目では型を {keyword} {name} と書く必要があります。短い名前を付ける typedef がありません。",
  used_before_declared:
    "{previous} 行目は、{line} 行目で宣言される前に {name} を呼び出しています。関数を呼び出しより上に移すか、そこにプロトタイプを置いてください。",
  initialised_variable_array:
    "{line} 行目の配列は可変長なので、その場では初期化できません。ループか memset で値を入れてください。",
  missing_std:
    "{line} 行目の {name} は標準ライブラリのものです。std::{name} と書くか、#include の後に using namespace std; を置いてください。",
  missing_standard_header:
    "{line} 行目は標準ライブラリを使いますが、そのヘッダがインクルードされていません。先頭に #include <iostream> などを足してください。",
  input_arrows: "{line} 行目は cin に << を使っています。読み込みには >> を使います。",
  output_arrows: "{line} 行目は cout に >> を使っています。出力には << を使います。",
  reads_endl: "{line} 行目は endl に読み込もうとしていますが、これは出力専用です。削除してください。",
  cannot_print:
    "{line} 行目は {type} 型の値を出力しようとしていますが、<< ではできません。要素やメンバを 1 つずつ出力してください。",
  cannot_read:
    "{line} 行目は {type} 型の値に読み込もうとしていますが、>> ではできません。変数、要素、メンバに 1 つずつ読み込んでください。",
  no_ordering:
    "{line} 行目では {type} 型の値を順に並べる必要があります。その型に const な operator< を定義するか、比較関数を渡してください。",
  no_hash:
    "{line} 行目の unordered コンテナのキーにはハッシュ関数がありません。map か set を使うか、ハッシュ関数を用意してください。",
  text_and_character: "{line} 行目は文字と文字列を比較しています。1 文字は 'a' のように一重引用符で囲みます。",
  wrong_operands:
    "{line} 行目の演算子は、{left} 型と {right} 型の間では使えません。どちらかを変換するか、演算子を確認してください。",
  private_member:
    "{line} 行目の {name} は {type} の public なメンバではありません。public: の後で宣言するか、public な関数を通して使ってください。",
  method_not_const:
    "{line} 行目は const なオブジェクトに対して {name} を呼び出しています。その関数の引数の後に const と書くか、オブジェクトの const を外してください。",
  missing_call: "{line} 行目はメンバ関数の名前だけで、呼び出していません。名前の後に () を足してください。",
  mixed_types:
    "{line} 行目は {name} に {left} 型と {right} 型を渡していますが、同じ型が 2 つ必要です。どちらかを変換してください。",
  wrong_arguments: "{line} 行目で {name} に渡す引数が合いません。その数と型を宣言と見比べてください。",
  no_constructor:
    "{line} 行目は {type} 型の値を作りますが、この引数を取るコンストラクタがありません。必要な引数を渡すか、コンストラクタを追加してください。",
  ambiguous_name:
    "{line} 行目の {name} は、あなたが付けた名前でも標準ライブラリの名前でもあります。自分の名前を変えてください。",
  wrong_type: "{line} 行目は、{expected} 型が必要な場所に {given} 型の値があります。変換するか、宣言を変えてください。",
  unclosed_quote: "{line} 行目で始めた文字列が閉じていません。同じ行で、同じ種類の引用符で閉じてください。",
  ends_early: "すべての括弧が閉じる前にプログラムが終わっています。抜けている括弧を足してください。",
  foreign_declaration:
    "{line} 行目は C や Java のように {type} で変数を宣言しています。let か const と書いてください。",
  redeclared:
    "{line} 行目は同じ名前をもう一度宣言しています。名前を変えるか、代入のつもりなら let や const を省いてください。",
  constant_without_value: "{line} 行目は値のない const を宣言しています。値を与えるか、let を使ってください。",
  else_if: "{line} 行目の else には条件を付けられません。elif と書くか、条件を削除してください。",
  missing_colon: "{line} 行目はブロックを始めるので、終わりにコロンが必要です。",
  needs_indent: "{opened} 行目はブロックを始めるので、その次の行はさらに字下げする必要があります。",
  unexpected_indent:
    "{line} 行目は字下げされていますが、その上でブロックは始まっていません。前の行にそろえてください。",
  uneven_indent:
    "{line} 行目の字下げは上のどのブロックともそろっていません。同じブロックの行と空白の数をそろえてください。",
  mixed_tabs: "{line} 行目とその上の行で、タブと空白が混在しています。すべて空白で字下げしてください。",
  unclosed_bracket: "{line} 行目で開いた {bracket} が閉じていません。閉じ括弧を足してください。",
  mismatched_bracket: "{line} 行目は {opening} を {bracket} で閉じています。括弧が対になっているか確認してください。",
  print_statement: "{line} 行目は print を Python 2 の書き方で使っています。出力するものを丸括弧で囲んでください。",
  missing_comma: "{line} 行目は、2 つの値の間に何もありません。カンマか演算子を足すか、括弧を閉じてください。",
  logical_operator: "{line} 行目の {operator} は Python にはありません。&& は and、|| は or と書いてください。",
  increment: "{line} 行目の {operator} は Python にはありません。+= 1 か -= 1 と書いてください。",
  return_outside:
    "{line} 行目の return は関数の中にありません。def の下に字下げするか、値を表示するなら print を使ってください。",
  stray_else:
    "{line} 行目の else の直前で終わる if がありません。対応する if にそろえ、間の行はすべて字下げしてください。",
  single_arrow:
    "{line} 行目の {operator} は 1 つだけなので比較になります。出力には <<、読み込みには >> と書き、比較は丸括弧で囲んでください。",
  bracket_or_comma: "{line} 行目かその直前で、括弧かカンマが抜けているか、位置が違います。",
  brace_or_semicolon: "{line} 行目には、関数の本体が続くなら開き波括弧が、そうでなければセミコロンが必要です。",
  missing_value: "{line} 行目で値が抜けています。隣に何もない演算子、カンマ、括弧を探してください。",
  include_form: "{line} 行目のヘッダ名は、< と >、または二重引用符で囲む必要があります。",
  comma_before_address: "{line} 行目の scanf の書式と、それに続く & の間にカンマが必要です。",
  private_constructor:
    "{line} 行目は {type} のオブジェクトを作りますが、そのコンストラクタは public ではありません。コンストラクタの前に public: と書いてください。",
  text_in_single_quotes: "{line} 行目は複数の文字を一重引用符で囲んでいます。文字列は二重引用符で囲みます。",
  unclosed_class:
    "波括弧が開いたまま {line} 行目でファイルが終わります。クラス、メソッド、ブロックに足りない閉じ波括弧を加えてください。",
  outside_class:
    "{line} 行目はどのクラスにも入っていません。クラスの中に入れるか、その上で早く閉じすぎている波括弧を探してください。",
  missing_return_type:
    "{line} 行目のメソッドには、名前の前に void や int などの型が必要です。コンストラクタならクラスと同じ名前にしてください。",
  not_a_statement: "{line} 行目には使われない値があります。代入するか、呼び出しに必要な () を加えてください。",
  large_literal: "{line} 行目の数は int には大きすぎます。10000000000L のように後ろに L を付けてください。",
  unimported_class: "{line} 行目は {name} を使いますが、ファイルの先頭に import {header}.{name}; が必要です。",
  lower_case_class: "{line} 行目に {name} とありますが、クラスの名前は大文字で始まります。",
  array_length: "{line} 行目は配列の大きさを求めています。丸括弧を付けずに .length と書いてください。",
  unknown_method:
    "{line} 行目は {name} を呼びますが、そのクラスにこの名前のメソッドはありません。つづりと大文字小文字を確かめてください。",
  unknown_class:
    "{line} 行目は {name} を型として使いますが、そのようなクラスはありません。つづりと import の行を確かめてください。",
  maybe_unset: "{line} 行目は {name} を使いますが、まだ値がないかもしれません。宣言のところで値を与えてください。",
  lossy_conversion:
    "{line} 行目は {expected} が必要な所に {given} 型の値を使っており、値の一部が失われるおそれがあります。広いほうの型を使うか、値の前に ({expected}) と書いてください。",
  needs_static:
    "{line} 行目は static メソッドから、オブジェクトなしで {name} を使います。これも static と宣言するか、new でオブジェクトを作ってください。",
  inner_class:
    "{line} 行目は static メソッドから内部クラス {name} のオブジェクトを作ります。そのクラスの前に static と書いてください。",
  undeclared_exception:
    "{line} 行目は {name} を投げる可能性があります。メソッドの引数の後に throws {name} と書くか、catch してください。",
  unreachable: "{line} 行目は決して実行されません。その上の return、break、終わらないループを探してください。",
  primitive_argument:
    "{line} 行目は < と > の間に {type} を書いていますが、そこに書けるのはクラスだけです。Integer、Long、Double などを使ってください。",
  changed_capture:
    "{line} 行目はラムダ式か内部クラスの中でローカル変数を使いますが、その変数は変更されます。変更しないコピーかフィールドを使ってください。",
};

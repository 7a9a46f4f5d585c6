#include "text_table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "escape.hpp"

namespace impulseref::validator {
namespace {

using Content = TextTable::Content;
using Row = TextTable::Row;

std::vector<Row> headings_and_rows(const TextTable& table) {
  std::vector<Row> rows(1);
  for (const TextTable::Column& column : table.columns) rows[0].cells.push_back(column.heading);
  rows.insert(rows.end(), table.rows.begin(), table.rows.end());
  return rows;
}

}  // namespace

std::string as_text(const TextTable& table, std::size_t longest_cell) {
  std::vector<Row> rows = headings_and_rows(table);
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    std::size_t widest = 0;
    for (Row& row : rows) {
      row.cells[i] = printable((i == 0 && row.indented ? "  " : "") + row.cells[i], longest_cell);
      widest = std::max(widest, width_of(row.cells[i]));
    }
    for (Row& row : rows) {
      std::string& cell = row.cells[i];
      cell.insert(table.columns[i].content == Content::figures ? 0 : cell.size(), widest - width_of(cell),
                  ' ');
    }
  }
  std::string text;
  for (const Row& row : rows) {
    const std::string line = joined(row.cells, "  ");
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

std::string as_markdown(const TextTable& table, std::size_t longest_cell) {
  std::vector<std::string> lines;
  for (Row& row : headings_and_rows(table)) {
    for (std::string& cell : row.cells) cell = markdown_text(tidy(cell, longest_cell));
    lines.push_back((row.indented ? "| &emsp;" : "| ") + joined(row.cells, " | ") + " |");
  }
  std::string rule = "|";
  for (const auto& [heading, content] : table.columns)
    rule += content == Content::figures ? "--:|" : content == Content::row_names ? ":--|" : "---|";
  lines.insert(lines.begin() + 1, rule);
  return joined(lines, "\n") + '\n';
}

std::string as_html(const TextTable& table) {
  std::string html;
  for (const Row& row : headings_and_rows(table)) {
    const std::string_view tag = html.empty() ? "th" : "td";
    html += "<tr>";
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      const std::string_view style = table.columns[i].content == Content::figures ? "" : " class=\"text\"";
      html += fmt::format("<{0}{1}>{2}</{0}>", tag, style, xml_text(row.cells[i]));
    }
    html += "</tr>\n";
  }
  return "<div class=\"wide\"><table>\n" + html + "</table></div>\n";
}

}  // namespace impulseref::validator

import { buyer, finance, supplier } from "../reviewers.js";
import type { Draft } from "./parts.js";
import { footnote } from "./references.js";
import { gridWas, ins, mergedCell, replaced, trackedCell, trackedRow, was } from "./revisions.js";
import { cell, cellWidth, header, headerRow, nestedTable, row, shaded, table, tableDefaults } from "./tables.js";
import { centred, inline, p, prose } from "./text.js";

const priceSchedule: Draft = {
  saveIds: true,
  body: prose`
    ! Schedule of Prices
    These prices are fixed for the first year, and exclude tax.${footnote(1)}
    @ ${table(
      3,
      [
        row(["*Service*", "*Unit*", "*Price*"], headerRow + was("trPr", buyer)),
        row([
          "Office cleaning",
          "Each visit",
          cell(replaced(buyer, "£95", "£88"), shaded + was("tcPr", finance, cellWidth())),
        ]),
        trackedRow("ins", supplier, ["Window cleaning", "Each floor", "£140"]),
        trackedRow("del", buyer, ["Plant care", "Each month", "£60"]),
        row(
          ["Waste collection", "Each bin", "£12"],
          "",
          shaded + was("tblPrEx", finance, '<w:tblW w:w="0" w:type="auto"/>'),
        ),
      ],
      { properties: centred + was("tblPr", finance, tableDefaults), gridRevision: gridWas([3400, 2500, 2500]) },
    )}
    # Call-outs
    Urgent work is charged by the hour, from arrival on site.
    @ ${table(2, [row(["Hourly rate", nestedTable(["Day", "£30"], ["Night", replaced(supplier, "£40", "£48")]) + p("")])])}
    ~`,
  footnotes: ["Materials are included unless the order says otherwise."],
};

const serviceLevels: Draft = {
  body: prose`
    ! Service Level Schedule
    The Supplier shall meet these targets in ${replaced(supplier, "every case", "nine cases out of ten")}.
    # Response times
    @ ${table(3, [
      row(["*Priority*", "*Response*", trackedCell("ins", buyer, "*Repair*")]),
      row(["Urgent", "One hour", trackedCell("ins", buyer, "Four hours")]),
    ])}
    # Credits
    @ ${table(3, [
      row(["*Availability*", trackedCell("del", supplier, "*Penalty*"), "*Credit*"]),
      row([
        "Below 99%",
        trackedCell("del", supplier, "£500"),
        inline("Five per cent", ins(buyer, " of the monthly charge")),
      ]),
    ])}
    # Escalation
    @ ${table(2, [
      header("Contact", "When"),
      row([mergedCell(finance, "rest", "Account manager"), "After one day"]),
      row([mergedCell(finance, "cont"), "After a repeated fault"]),
    ])}
    Credits are deducted from the next invoice.`,
};

export const tableRedlines: Record<string, Draft> = {
  "price-schedule-redline": priceSchedule,
  "service-levels-redline": serviceLevels,
};
